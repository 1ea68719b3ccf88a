"""From YAML files to one book of positioned text, with house rules applied."""
