FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt requirements-postgres.txt ./
RUN pip install --no-cache-dir -r requirements.txt -r requirements-postgres.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 900 --home-dir /data hegemon \
    && install -d -o hegemon -m 700 /data

USER hegemon
WORKDIR /data
VOLUME /data
ENV HEGEMON_DB=/data/hegemon.db
ENTRYPOINT ["hegemon"]
CMD ["run"]
