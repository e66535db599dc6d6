"""How much a form may send, files aside."""

# A table of 5 MB comes back from its preview in base64.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
# A battle report and admin's army page have up to six fields a regiment, and a roster 10,000 rows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 65_000
