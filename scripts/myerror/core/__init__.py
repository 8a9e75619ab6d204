"""Pure rules: values in (the time too), values out. No SQL, files, environment or printing."""
