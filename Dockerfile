FROM python:3.14-slim
WORKDIR /src
COPY pyproject.toml README.md LICENSE requirements-run.txt app.py ./
COPY chalicelib ./chalicelib
RUN pip install --no-cache-dir -c requirements-run.txt .
RUN useradd --system bunco && install -d -o bunco -m 700 /data
USER bunco
WORKDIR /data
ENV BUNCO_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["bunco", "serve", "--host", "0.0.0.0"]
