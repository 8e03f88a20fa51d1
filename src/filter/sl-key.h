#pragma once

#include "base/sl-json.h"

/* A key names something that every item has or lacks: "name", "category", "lane", "process", "file"
 * or "args.PATH". */

#define SL_ARGUMENT_PREFIX "args."
#define SL_MAX_GROUP_KEYS 8

typedef enum
{
  SL_KEY_NAME,
  SL_KEY_CATEGORY,
  SL_KEY_LANE,
  SL_KEY_PROCESS,
  SL_KEY_FILE,
  SL_KEY_ARGUMENT,
  SL_KEY_UNKNOWN,
} SlKeyKind;

SlKeyKind sl_key_get_kind (const char *key);

/* For a kind before SL_KEY_ARGUMENT. */
const char *sl_key_for_kind (SlKeyKind kind);

/* For people: translated, or an argument's path. */
const char *sl_key_get_title (const char *key);

/* Reads keys with commas between them. Quotes in a path protect its commas. NULL with a mistake. */
GStrv sl_keys_parse (const char *text, GError **error);
