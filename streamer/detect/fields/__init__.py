"""What a name says about a value: a field's name, a label in running text, or a question."""
