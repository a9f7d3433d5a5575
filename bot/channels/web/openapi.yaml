openapi: 3.1.0
info:
  title: Crowdpick
  version: 0.2.0
  license: { name: MIT, identifier: MIT }
  description: |
    A client sends a text, a press or a file, and gets screens to show. The browser chat uses only this API.

    No string is markup. Later versions may add fields and kinds of screen, so accept those that you do not know.
    Any other address under `/api/` gets the response `NotFound`, and any other method gets `WrongMethod`.
    The manual's docs/api.md has the rules of a conversation, and the limits.
servers: [{ url: / }]
security: [{ cookie: [] }, { bearer: [] }, { miniApp: [] }, {}]

paths:
  /api/chat:
    post:
      operationId: takeTurn
      summary: Send a text or a press. Without a cookie or a token, this makes a new visitor.
      parameters:
        - { $ref: "#/components/parameters/Embedded" }
        - { $ref: "#/components/parameters/TimeZone" }
      requestBody:
        required: true
        description: It may be compressed with `gzip` or `deflate`.
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Message" }
            example: { id: 1, text: "travel, under 900" }
      responses:
        "200": { $ref: "#/components/responses/Reply" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/WrongType" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: readScreens
      summary: Read the screens of the last 30 exchanges, pushes included. An unknown visitor has none.
      parameters:
        - { $ref: "#/components/parameters/After" }
        - { $ref: "#/components/parameters/Before" }
      responses:
        "200":
          description: One page of screens, oldest first.
          content: { application/json: { schema: { $ref: "#/components/schemas/ScreenPage" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/history:
    get:
      operationId: readHistory
      summary: Read the same screens by exchange, with the menu and the server's time. This renews the cookie.
      parameters:
        - { $ref: "#/components/parameters/After" }
        - { $ref: "#/components/parameters/Before" }
        - { $ref: "#/components/parameters/Embedded" }
      responses:
        "200":
          description: One page of exchanges, oldest first.
          content: { application/json: { schema: { $ref: "#/components/schemas/History" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/stream:
    get:
      operationId: streamExchanges
      summary: Get every exchange as it happens, also the replies that a POST returns.
      security: [{ cookie: [] }, { bearer: [] }]
      parameters:
        - { $ref: "#/components/parameters/After" }
        - { name: Last-Event-ID, in: header, schema: { $ref: "#/components/schemas/Seq" }, description: It overrides `after`. }
      responses:
        "200":
          description: |
            Server-sent events, beginning with up to 500 that were missed. Each event's `data` is an `Exchange`, and its
            `id` is the `seq` of that exchange's last screen. A line `starts-after: N` comes before the first event, and
            again when the chat is unlinked or its data is deleted.
          content:
            text/event-stream:
              schema: { type: string }
              x-event-data: { $ref: "#/components/schemas/Exchange" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/search:
    get:
      operationId: readSearch
      summary: Read the current search, in the form of `crowdpick ask --json`. This changes nothing.
      responses:
        "200":
          description: Without wishes it has the best items overall. For an unknown visitor every list is empty.
          content: { application/json: { schema: { $ref: "#/components/schemas/Search" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/upload:
    post:
      operationId: uploadFile
      summary: Take a turn with a file. Someone who may not create or update an advisor gets the reason as a screen.
      security: [{ cookie: [] }, { bearer: [] }, { miniApp: [] }]
      parameters:
        - { name: id, in: query, required: true, schema: { $ref: "#/components/schemas/EventId" } }
        - { name: name, in: query, schema: { type: string }, description: The file's name. }
        - { $ref: "#/components/parameters/Embedded" }
        - { $ref: "#/components/parameters/TimeZone" }
      requestBody:
        required: true
        description: The file itself, of up to 20 MiB, without a `Content-Encoding`.
        content: { application/octet-stream: {} }
      responses:
        "200": { $ref: "#/components/responses/Reply" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/WrongType" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/clicks/{seq}/{item}:
    post:
      operationId: countClick
      summary: Count a click on a link that the visitor was shown. A button has this address as its `click`.
      parameters:
        - { $ref: "#/components/parameters/Seq" }
        - { name: item, in: path, required: true, schema: { type: integer, minimum: 0 }, description: The item's id. }
      responses:
        "204": { description: The click was taken. }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/pictures/{seq}/{place}:
    get:
      operationId: readPicture
      summary: Get the picture of a `lettering` block in one of the visitor's recent exchanges.
      parameters:
        - { $ref: "#/components/parameters/Seq" }
        - { $ref: "#/components/parameters/Place" }
      responses:
        "200": { description: The picture., content: { image/png: {} } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/files/{seq}/{place}:
    get:
      operationId: downloadFile
      summary: Get the file of one of the visitor's `attachment` blocks, as it is now.
      parameters:
        - { $ref: "#/components/parameters/Seq" }
        - { $ref: "#/components/parameters/Place" }
      responses:
        "200":
          description: The file.
          headers: { Content-Disposition: { required: true, schema: { type: string, pattern: "^attachment; filename=" } } }
          content: { application/octet-stream: {} }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/ForeignOrigin" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /api/openapi.yaml:
    get:
      operationId: readDescription
      summary: Get this document.
      security: []
      parameters: [{ name: If-None-Match, in: header, schema: { type: string } }]
      responses:
        "200": { description: The document., content: { application/yaml: {} } }
        "304": { description: The copy with that `ETag` is current. }
        "400": { $ref: "#/components/responses/Malformed" }
        "429": { $ref: "#/components/responses/TooMany" }
        "431": { $ref: "#/components/responses/TooLarge" }
  /health:
    get:
      operationId: checkHealth
      summary: Tell a load balancer whether a turn can be stored. No rate limit applies.
      security: []
      responses:
        "200":
          description: The server can take a turn.
          content: { application/json: { schema: { type: object, required: [status], properties: { status: { const: ok } } } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "431": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Fault" }
        "503": { $ref: "#/components/responses/Unavailable" }

components:
  securitySchemes:
    cookie: { type: apiKey, in: cookie, name: crowdpick, description: The first turn sets it. }
    bearer: { type: http, scheme: bearer, description: A random token of 22 to 256 Base64 characters that the client makes up. }
    miniApp: { type: http, scheme: tma, description: "The init data of Telegram's Mini App, which is good for six hours." }

  parameters:
    After: { name: after, in: query, schema: { $ref: "#/components/schemas/Seq" }, description: Only what came after this screen. }
    Before: { name: before, in: query, schema: { $ref: "#/components/schemas/Seq" }, description: The `earlier` of the page that follows. }
    Seq: { name: seq, in: path, required: true, schema: { $ref: "#/components/schemas/Seq" } }
    Place: { name: place, in: path, required: true, schema: { $ref: "#/components/schemas/Place" } }
    Embedded:
      name: Crowdpick-Embedded
      in: header
      description: The key of an advisor that the chat is confined to.
      schema: { type: string, pattern: "^[A-Za-z0-9_-]{0,40}$" }
    TimeZone:
      name: Time-Zone
      in: header
      description: The zone that a new subscriber's quiet hours start in.
      schema: { type: string, examples: [Europe/Vienna] }

  headers:
    RetryAfter: { required: true, description: The seconds to wait., schema: { type: string, pattern: "^[1-9][0-9]*$" } }

  responses:
    Reply:
      description: The turn is stored. A repeated id gets the same screens, and has no second effect.
      headers: { Set-Cookie: { description: A new visitor's cookie., schema: { type: string, pattern: "^crowdpick=" } } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Reply" } } }
    Malformed:
      description: The JSON is invalid, a field or parameter is missing or of the wrong form, or a GET has a body.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [malformed] } } } } }
    Unauthorized:
      description: |
        `bad_token`: the bearer token is badly formed. `bad_sign_in`: the Mini App's data is wrong or too old.
        `unknown_visitor`: a stream or an upload came before any message.
      headers: { WWW-Authenticate: { required: true, schema: { const: Bearer } } }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [bad_token, bad_sign_in, unknown_visitor] } } }
    ForeignOrigin:
      description: A page on another site sent the request.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [foreign_origin] } } } } }
    NotFound:
      description: There is nothing at this address for this visitor.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [not_found] } } } } }
    WrongMethod:
      description: The address does not take this method.
      headers: { Allow: { required: true, schema: { type: string } } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [wrong_method] } } } } }
    TooSlow:
      description: The body took over 10 seconds to arrive, or a file over 120 or with a pause of 10.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [too_slow] } } } } }
    TooLarge:
      description: The text, the body or the file (413), or the address and headers (431), are over their limit.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [too_large] } } } } }
    WrongType:
      description: "`not_json`, `not_a_file`: the `Content-Type` is another. `compressed`: the `Content-Encoding` is not taken."
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [not_json, not_a_file, compressed] } } }
    TooMany:
      description: The sender is over a rate limit or a quota.
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [too_many] } } } } }
    Fault:
      description: The server has a fault of its own, which it logs.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [fault] } } } } }
    Unavailable:
      description: |
        `unavailable`: the database failed, did not answer, or stayed locked for 15 seconds. `overloaded`: too many turns
        are waiting. Send the same request again.
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error", properties: { error: { enum: [unavailable, overloaded] } } } } }

  schemas:
    Error:
      type: object
      required: [error, message]
      properties:
        error: { type: string, description: A code for programs. }
        message: { type: string, description: A sentence for the person. }
    Seq:
      type: integer
      minimum: 0
      maximum: 999999999999999
      description: |
        A screen's number, which rises with each screen of a visitor. It also rises across linking, unlinking, deleting,
        expiry and a restore, sometimes in a jump, so the first screen need not be 1.
    Place: { type: integer, minimum: 0, description: A position in a screen's `blocks`. }
    Texts: { type: array, items: { type: string } }
    Screens: { type: array, items: { $ref: "#/components/schemas/Screen" } }
    Wishes: { type: array, items: { $ref: "#/components/schemas/Wish" } }
    EventId:
      type: [string, number]
      minLength: 1
      maxLength: 200
      description: It must be new for this visitor, unless the request is being sent again.

    Message:
      type: object
      required: [id]
      oneOf: [{ required: [text] }, { required: [press] }]
      properties:
        id: { $ref: "#/components/schemas/EventId" }
        text: { type: string, maxLength: 4096, description: "Any text gets screens, even an empty one." }
        press: { type: string, description: A button's `id`. }
    Reply:
      type: object
      required: [screens, understood]
      properties:
        screens: { $ref: "#/components/schemas/Screens", minItems: 1 }
        understood: { type: boolean, description: "False if the reply only says that the text was not, or asks what was meant." }
    ScreenPage:
      type: object
      required: [screens]
      properties:
        screens: { $ref: "#/components/schemas/Screens" }
        earlier: { $ref: "#/components/schemas/Seq", description: There may be more. Send this as `before`. }
    History:
      type: object
      required: [exchanges, starts_after, now, commands]
      properties:
        exchanges: { type: array, items: { $ref: "#/components/schemas/Exchange" } }
        earlier: { $ref: "#/components/schemas/Seq", description: There may be more. Send this as `before`. }
        starts_after: { type: [integer, "null"], description: "When this changes, drop the screens up to it. Null for an unknown visitor." }
        now: { type: number, description: "The server's time, in seconds since the epoch." }
        commands: { type: object, additionalProperties: { type: string }, description: "The menu: each command, without its slash, and its line." }
    Exchange:
      type: object
      required: [said, at, screens]
      properties:
        said: { type: [string, "null"], description: What the person typed or pressed. Null for a push. }
        at: { type: number, description: Seconds since the epoch. }
        screens: { $ref: "#/components/schemas/Screens" }

    Screen:
      type: object
      required: [seq, kind, text, buttons, lead, blocks, placeholder, wants_file, panel, countdown, start_link, keeps]
      properties:
        seq: { $ref: "#/components/schemas/Seq" }
        kind:
          enum: [menu, question, results, repairs, detail, explanation, comparison, wishes, input, task, captcha, game_round, game_over, notice, error]
        text: { type: string, description: The whole screen as plain text. A simple client needs only this and `buttons`. }
        buttons: { type: array, items: { type: array, items: { $ref: "#/components/schemas/Button" } }, description: Rows of buttons. }
        lead: { type: string, description: "The opening words, which may be empty. With `blocks`, this is `text` in parts." }
        blocks: { type: array, items: { $ref: "#/components/schemas/Block" } }
        placeholder: { type: string, description: An example of what can be typed. May be empty. }
        wants_file: { type: boolean, description: An upload is expected. }
        panel: { type: string, description: Screens in a row with the same panel may be redrawn in place. May be empty. }
        countdown:
          type: [object, "null"]
          description: Null unless the screen is timed.
          required: [ends_at, seconds]
          properties:
            ends_at: { type: number, description: "By the server's clock, which is `now` in the history." }
            seconds: { type: integer, description: What was left when the screen was made. }
        start_link: { type: string, description: "A payload to pass on as the link `/?start=PAYLOAD`, such as a game's invitation. May be empty." }
        keeps: { type: [integer, "null"], description: Buttons whose ids have this number before the dot still work. }
    Button:
      type: object
      required: [label]
      oneOf: [{ required: [id] }, { required: [url] }]
      properties:
        label: { type: string }
        id: { type: string, description: Send this as `press`. }
        url: { type: string, description: The button is a link to this address. }
        click: { type: string, description: POST here when the link to an item is followed. }
        role:
          enum: [answer, continue, navigate]
          description: The button answers the screen's question, moves on, or is back, skip or cancel.
        hint: { type: string, description: "A few characters beside the label, such as a count." }
        selected: { const: true }
        card: { $ref: "#/components/schemas/Place", description: "The card, chart or control that the button belongs to." }
        lasts: { const: true, description: The button goes on working on an earlier screen. }

    Block:
      description: A block leaves out the optional fields that are empty.
      oneOf:
        - $ref: "#/components/schemas/Card"
        - $ref: "#/components/schemas/Table"
        - $ref: "#/components/schemas/Scale"
        - $ref: "#/components/schemas/Chart"
        - $ref: "#/components/schemas/Control"
        - $ref: "#/components/schemas/Attachment"
        - $ref: "#/components/schemas/Lettering"
        - $ref: "#/components/schemas/Work"
        - $ref: "#/components/schemas/Copy"
        - $ref: "#/components/schemas/Aside"
      discriminator:
        propertyName: type
        mapping:
          card: "#/components/schemas/Card"
          table: "#/components/schemas/Table"
          scale: "#/components/schemas/Scale"
          chart: "#/components/schemas/Chart"
          control: "#/components/schemas/Control"
          attachment: "#/components/schemas/Attachment"
          lettering: "#/components/schemas/Lettering"
          work: "#/components/schemas/Work"
          copy: "#/components/schemas/Copy"
          aside: "#/components/schemas/Aside"
    Card:
      type: object
      description: One thing, usually an item.
      required: [type]
      properties:
        type: { const: card }
        title: { type: string }
        subtitle: { type: string }
        text: { type: string }
        points: { type: array, items: { $ref: "#/components/schemas/Point" } }
        picture: { type: string, description: An address on another host. }
        is_trusted: { const: true, description: The picture may be loaded without asking the person. }
    Point:
      type: object
      required: [tone, text]
      properties:
        tone: { enum: ["+", "~", "-", "!"], description: "The point speaks for, is mixed, speaks against, or warns." }
        text: { type: string }
        basis: { type: string, description: What it rests on. }
    Table:
      type: object
      required: [type, rows]
      properties:
        type: { const: table }
        header: { $ref: "#/components/schemas/Texts" }
        rows: { type: array, items: { $ref: "#/components/schemas/Texts" }, description: A row's first cell names it. }
    Scale:
      type: object
      description: Its steps are the screen's first row of buttons.
      required: [type, label, words]
      properties:
        type: { const: scale }
        label: { type: string }
        words: { $ref: "#/components/schemas/Texts", description: What each step means. }
    Chart:
      type: object
      description: Its buttons, if it has any, open the bars in their order.
      required: [type, title, caption, bars]
      properties:
        type: { const: chart }
        title: { type: string }
        caption: { type: string }
        bars: { type: array, items: { $ref: "#/components/schemas/Bar" } }
        second: { type: string, description: The name of a second series. }
    Bar:
      type: object
      required: [label, length, text]
      properties:
        label: { type: string }
        length: { type: number, minimum: 0, maximum: 1 }
        text: { type: string, description: The same amount in words. }
        second: { type: number, minimum: 0, maximum: 1, description: The length in the second series. }
        wished: { const: true, description: The shopper has a wish for what the bar stands for. }
        places: { type: array, items: { type: integer }, description: The ranks of the recommended items that fall in the bar. }
    Control:
      type: object
      required: [type, label, style]
      properties:
        type: { const: control }
        label: { type: string }
        style: { enum: [slider, switches], description: "Its buttons are the stops of a slider, or are switches." }
    Attachment:
      type: object
      required: [type, name, url]
      properties:
        type: { const: attachment }
        name: { type: string, description: The name to save the file under. }
        url: { type: string, pattern: "^/api/files/" }
    Lettering:
      type: object
      description: Characters to read from a picture and type.
      required: [type, alt, picture]
      properties:
        type: { const: lettering }
        alt: { type: string }
        picture: { type: string, pattern: "^/api/pictures/" }
    Work:
      type: object
      description: A proof of work. The client solves it, and sends the text `/proof PAYLOAD`.
      required: [type, challenge, counters]
      properties:
        type: { const: work }
        counters: { type: integer, description: The solution's counter is below this. }
        challenge:
          type: object
          description: A challenge in the second version of ALTCHA's format.
          required: [parameters, signature]
          properties:
            signature: { type: string }
            parameters:
              type: object
              required: [algorithm, cost, keyLength, keyPrefix, nonce, salt]
              properties:
                algorithm: { const: PBKDF2/SHA-256 }
                cost: { type: integer }
                keyLength: { type: integer }
                keyPrefix: { type: string }
                nonce: { type: string }
                salt: { type: string }
    Copy:
      type: object
      description: A text to copy exactly, such as a link.
      required: [type, label, text]
      properties: { type: { const: copy }, label: { type: string }, text: { type: string } }
    Aside:
      type: object
      description: Small print.
      required: [type, text]
      properties: { type: { const: aside }, text: { type: string } }

    Search:
      type: object
      required: [requirements, ignored, matches, items, repairs]
      properties:
        requirements: { $ref: "#/components/schemas/Wishes" }
        assumed: { $ref: "#/components/schemas/Wishes", description: "Preferences that were not stated, but go with what was." }
        ignored: { $ref: "#/components/schemas/Texts", description: The parts of the last message that stated something and were not used. }
        matches: { type: integer, minimum: 0, description: How many items fit. }
        items: { type: array, maxItems: 10, items: { $ref: "#/components/schemas/Item" }, description: The best come first. }
        repairs: { type: array, items: { $ref: "#/components/schemas/Repair" }, description: "If nothing fits, the smallest changes that work." }
        ruled_out: { $ref: "#/components/schemas/Texts", description: The names of the items that the shopper has ruled out. }
        owned: { $ref: "#/components/schemas/Texts", description: What the shopper owns. }
        advice: { $ref: "#/components/schemas/Texts", description: Sentences on what owning that means for them. }
        price_basis: { type: string, description: "When the prices were set, and whether they are estimates or converted." }
    Wish:
      type: object
      description: A wish has one value, so "any of" is several wishes. A direction is `=` with `low` or `high`.
      required: [attribute, op, value, must]
      properties:
        attribute: { type: string }
        op: { enum: ["=", "!=", "<=", ">="] }
        value: { type: [string, number, boolean] }
        must: { type: boolean, description: "A must filters, and a preference only ranks." }
        importance: { type: integer, minimum: 1, maximum: 5 }
        said:
          type: object
          description: The amount before it was converted.
          required: [amount, currency]
          properties: { amount: { type: number }, currency: { type: string } }
    Item:
      type: object
      required: [name, score, price, amount, parts, reasons, notes]
      properties:
        name: { type: string }
        variant: { type: string, description: The size or colour on offer. }
        link: { type: string }
        score: { type: number }
        price: { type: string, description: The price in words. May be empty. }
        amount: { type: [number, "null"], description: The number that a budget is compared with. Null without a price. }
        parts:
          type: array
          description: The other things to buy.
          items:
            type: object
            required: [name, amount, used]
            properties: { name: { type: string }, amount: { type: number }, used: { type: boolean } }
        reasons: { $ref: "#/components/schemas/Texts", minItems: 1 }
        notes: { $ref: "#/components/schemas/Texts" }
    Repair:
      type: object
      required: [change, text, matches, requirements]
      properties:
        change: { $ref: "#/components/schemas/Texts", description: "The attributes that change. If there are none, ruled-out items come back." }
        text: { type: string }
        matches: { type: integer, minimum: 1 }
        requirements: { $ref: "#/components/schemas/Wishes", description: The wishes after the repair. }
