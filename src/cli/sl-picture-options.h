#pragma once

#include "export/sl-picture.h"

/* The options of `render` that say how large a picture is and what it looks like. */
typedef struct
{
  SlPictureOptions picture;
  gboolean dims;
  int width;
  char *legend;
  char *scale;
  char *size;
  char *font_size;
  char *color_by;
} SlPictureArguments;

/* Returns @own, which ends in G_OPTION_ENTRY_NULL, followed by the entries that fill in @arguments.
 */
GOptionEntry *sl_picture_arguments_init (SlPictureArguments *arguments, const GOptionEntry *own);
void sl_picture_arguments_clear (SlPictureArguments *arguments);

/* Makes the picture's options of what was parsed. Returns what is wrong with that, or NULL. */
char *sl_picture_arguments_settle (SlPictureArguments *arguments);
