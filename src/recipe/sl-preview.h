#pragma once

#include "recipe/sl-recipe.h"

/* What opening a file with some options would give, for showing before the user decides. */

#define SL_PREVIEW_MAX_ROWS 100000
#define SL_PREVIEW_N_ENTRIES 50

/* An interval, instant or sample as it was understood. All of it is printable text. */
typedef struct
{
  char *lane;
  char *name;
  char *start;
  char *amount; /* the duration or the value */
} SlPreviewEntry;

typedef struct
{
  const SlFormat *detected; /* NULL if the file is not text */
  const SlFormat *format;

  /* Where the user maps the columns. Without any in the options, the proposal was used. */
  GPtrArray *column_names; /* one without a name shows its number and first cell */
  guint proposal[SL_N_ROLES];
  SlUnit unit; /* the options', or the one that was used in its place */

  GError *error; /* there is either this or a trace */
  SlTrace *trace;
  gboolean is_partial; /* the table goes on after SL_PREVIEW_MAX_ROWS */
  GArray *entries;     /* the first few, in file order */
} SlPreview;

/* It blocks. */
SlPreview *sl_preview_new (GFile *file, const char *name, const SlReadOptions *options, SlJob *job);
void sl_preview_free (SlPreview *preview);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlPreview, sl_preview_free)
