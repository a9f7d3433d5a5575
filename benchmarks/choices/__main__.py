from benchmarks.tables import Table, run

TABLES = {
    "methods": Table(
        "Recall by repeated 10-fold cross-validation",
        "benchmarks.choices.default:method_rows",
        "choices/cameras",
    ),
    "families": Table(
        "Recall at 3 of other models, on the same folds",
        "benchmarks.choices.families:family_rows",
        "choices/cameras",
    ),
    "curve": Table(
        "Change in recall at 3 on the other people's choices",
        "benchmarks.choices.default:curve_rows",
        "choices/cameras",
    ),
    "flood": Table(
        "Change in the share of searches that have the item in their top three (simulated)",
        "benchmarks.choices.default:flood_rows",
        "choices/cameras",
    ),
    "time": Table("CPU time", "benchmarks.choices.default:time_rows", "choices/cameras"),
}

if __name__ == "__main__":
    run(TABLES)
