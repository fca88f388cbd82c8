"""S3's client raises errors of its own, which are not OSError. No Django here, nor the optional boto3."""

AWAY = "The studio's file storage does not answer, or refuses it. Try again, or tell whoever runs the studio."


def is_from_s3(error: BaseException) -> bool:
    return type(error).__module__.partition(".")[0] in ("boto3", "botocore", "s3transfer")
