"""Models in files: `files` saves and loads, through `json_text` or `pickles`."""
