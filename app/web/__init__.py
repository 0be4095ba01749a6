"""What all pages share: the cookie, errors, forms, static files and slow work."""
