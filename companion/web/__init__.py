"""The table in a browser: the page, the server that hosts it, and what runs in a browser alone."""
