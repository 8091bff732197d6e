"""All the SQL, its records, and the numbered migrations."""
