"""Tables in and out, the steps of the recipe, and samplers."""
