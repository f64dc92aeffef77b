FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir /src && useradd --create-home soundalike
USER soundalike
ENTRYPOINT ["soundalike"]
