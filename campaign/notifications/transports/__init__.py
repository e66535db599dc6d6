"""One module for each service, with one `send(channel, post)`. None writes to the database."""
