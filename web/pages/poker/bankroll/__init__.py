"""The risk of ruin, and the Kelly stake."""
