"""Where the site lives, its key, and its languages."""

from splendor_site import environment

DEBUG = False
DATA_FOLDER = environment.data_folder()
SITE_URL = environment.site_url(DATA_FOLDER)

DATA_PROBLEM = ""  # told by the commands that store something; `replay` and `hint` work without the folder
try:
    SECRET_KEY = environment.text("SPLENDOR_SECRET_KEY") or environment.stored_key(DATA_FOLDER)
except OSError as _trouble:
    SECRET_KEY = ""
    DATA_PROBLEM = f"cannot use the data folder {DATA_FOLDER}: {_trouble.strerror}. Set SPLENDOR_DATA to another."
SECRET_KEY_FALLBACKS = [*environment.names("SPLENDOR_OLD_SECRET_KEYS"), *environment.old_keys(DATA_FOLDER)]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fa", "فارسی")]
TIME_ZONE = "UTC"
USE_TZ = True
