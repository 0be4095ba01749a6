"""All the SQL and the migrations. The rules about what is stored are in the packages below."""
