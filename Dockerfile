FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 STUDIO_DATA=/data PYTHONPATH=/actions
ENV GUNICORN_CMD_ARGS=--bind=0.0.0.0:8000
WORKDIR /src

# The CPU build first: PyPI's default brings gigabytes of CUDA.
COPY requirements.lock ./
RUN pip install --no-deps --constraint requirements.lock --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN pip install --constraint requirements.lock '.[pretrained,s3,server]' \
    && useradd --create-home --uid 1000 studio \
    && install --directory --owner studio --mode 700 /data

USER studio
WORKDIR /data
EXPOSE 8000
CMD ["gunicorn", "studio.wsgi", "--workers=2", "--threads=8", "--timeout=120", "--no-control-socket"]
