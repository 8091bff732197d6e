FROM python:3.13-slim
COPY pyproject.toml README.md LICENSE /source/
COPY bot /source/bot
COPY cogs /source/cogs
RUN pip install --no-cache-dir /source \
    && useradd --system tiltyard \
    && install --directory --owner tiltyard /data
USER tiltyard
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tiltyard"]
CMD ["run"]
