"""The rule-based planner behind `easy`, `normal`, `hard` and advice."""
