"""The Panel app and its build. It formats and draws; every figure comes from `cardprob`."""
