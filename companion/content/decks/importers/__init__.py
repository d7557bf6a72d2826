"""Any file becomes rows of named columns (`documents`), and one mapping says what each column is."""
