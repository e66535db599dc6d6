"""How much a form may send, files aside."""

# A table of 5 MB comes back from its preview in base64.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
