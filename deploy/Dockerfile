FROM python:3.11-slim-trixie

# pg_dump and psql, for backups. They must be no older than the server in compose.yaml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 voevoda \
    && install -d -o voevoda -m 700 /data

COPY requirements/base.txt /src/requirements/
RUN pip install --no-cache-dir -r /src/requirements/base.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

ENV VOEVODA_DATA=/data PYTHONUNBUFFERED=1
USER voevoda
WORKDIR /home/voevoda
EXPOSE 8000
CMD ["voevoda", "serve", "--host", "0.0.0.0"]
