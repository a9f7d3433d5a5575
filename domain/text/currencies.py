"""This is the table of currencies, with the signs and the names that people write for them.

Babel supplies each currency's usual sign and its English name, and the table adds the rest. Babel's
own list of currencies is not used, because codes such as ALL, TOP and TRY are ordinary words.
"""

from typing import NamedTuple

from babel.numbers import get_currency_name, get_currency_symbol


class Currency(NamedTuple):
    """A currency has an ISO code, and the spellings that Babel does not supply."""

    code: str
    #: This word means the currency in a file as well as in a message.
    word: str = ""
    #: This is a further sign beside the usual one.
    other_sign: str = ""
    #: A message may put these letters before the number, like a sign.
    abbreviation: str = ""
    #: Only a file may use these, in just this case. Spaces separate them.
    in_files: str = ""
    #: Only a message may use these. Commas separate them, and `a|b` is a choice of words.
    informal_names: str = ""
    #: This regular expression matches what tells, in a file, whose `$` or `¥` is meant.
    places: str = ""

    @property
    def sign(self) -> str:
        """This is the usual sign, such as `€` or `CA$`, or else the code."""
        return get_currency_symbol(self.code, "en")

    @property
    def message_spellings(self) -> list[str]:
        """A message may use these, and `SHARED_SIGNS` tells what its plain `$` may mean."""
        name = get_currency_name(self.code, count=1, locale="en")
        spellings = (self.code, name, self.sign, self.other_sign, self.word, self.abbreviation)
        informal = self.informal_names.split(",")
        return [spelling for spelling in (*spellings, *informal) if spelling not in ("", "$")]


#: A catalogue may have its prices in one of these.
PRICE_CURRENCIES = (
    Currency(
        "USD",
        other_sign="US$",
        informal_names="american dollar",
        places=r"USA?|U\.S\.|(?i:united states)",
    ),
    Currency("EUR", word="euro"),
    Currency("GBP", word="pound", informal_names="quid, pound| sterling"),
    Currency("JPY", word="yen", in_files="円", places="JP|(?i:japan(?:ese)?)"),
    Currency("INR", word="rupee", abbreviation="rs", in_files="Rs rs RS ₨"),
    Currency("CHF", in_files="Fr SFr sFr", informal_names="franc"),
    Currency(
        "CAD",
        other_sign="C$",
        informal_names="canadian, cdn",
        places="CAN?|CDN|(?i:canad(?:a|ian))",
    ),
    Currency(
        "AUD",
        other_sign="AU$",
        informal_names="australian|aussie|aus dollar|",
        places="AUS?|(?i:australian?|aussie)",
    ),
    Currency("NZD", informal_names="nz|kiwi dollar|", places="NZ|(?i:new zealand)"),
    Currency("CNY", informal_names="yuan, rmb", places="CN|RMB|(?i:china|chinese|yuan)"),
    Currency("PLN", word="zł", in_files="zl", informal_names="zloty, zlotys, zl"),
    Currency("CZK", word="kč", informal_names="koruna, czech crown"),
    Currency("BRL", informal_names="reais"),
    Currency("ZAR", informal_names="rand"),
    Currency("SEK", abbreviation="kr", informal_names="swedish| kronor|krona"),
    Currency("NOK", abbreviation="kr", informal_names="norwegian| kroner"),
    Currency("DKK", abbreviation="kr", informal_names="danish| kroner"),
)
#: A shopper may give a budget in any of these.
CURRENCIES = (
    *PRICE_CURRENCIES,
    Currency("SGD", other_sign="S$"),
    Currency("HKD", informal_names="hk dollar"),
    Currency("KRW", informal_names="korean| won"),
    Currency("HUF", informal_names="forint"),
    Currency("MXN", informal_names="peso"),
    Currency("PHP", informal_names="peso"),
    Currency("AED", informal_names="dirham, dhs"),
    Currency("ILS", informal_names="shekel, nis"),
    Currency("THB", other_sign="฿", informal_names="baht"),
    Currency("MYR", abbreviation="rm", informal_names="ringgit"),
    Currency("IDR", abbreviation="rp", informal_names="rupiah"),
    Currency("NGN", other_sign="₦", informal_names="naira"),
    Currency("RON", informal_names="lei"),
    Currency("KES", abbreviation="ksh", informal_names="shilling"),
    Currency("VND", informal_names="dong"),
    Currency("UAH", informal_names="hryvnia"),
)
#: Several currencies share each of these signs.
SHARED_SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD"),
    "¥": ("JPY", "CNY"),
    "kr": ("SEK", "NOK", "DKK"),
}
#: These codes and signs have no cents in use, so `Rp 150.000` is never a decimal.
WITHOUT_CENTS = frozenset(
    ["JPY", "IDR", "Rp", "Rp.", "VND", "₫", "đ", "KRW", "₩", "HUF", "CLP", "COP"]
)
#: In a file, this matches what tells that a `$` is none of the price currencies.
OTHER_PLACES = (
    "SG|HK|TW|MX|(?i:sgd|hkd|twd|ntd|mxn|ars|clp|cop|singapore|hong kong|taiwan|mexic(?:o|an)"
    "|brazil|pesos?)"
)
PRICE_CODES = frozenset(currency.code for currency in PRICE_CURRENCIES)
#: Prices are shown with a sign where it is one character, and with the code otherwise.
SIGNS = {currency.code: currency.sign for currency in PRICE_CURRENCIES if len(currency.sign) == 1}
_CODE_BY_SIGN = {sign: code for code, sign in SIGNS.items()}


def currency_of(unit: str) -> str | None:
    """Gives the ISO code of the price currency that a sign or a code stands for."""
    return unit.upper() if unit.upper() in PRICE_CODES else _CODE_BY_SIGN.get(unit)
