#pragma once

#include "readers/tables/sl-mapping.h"
#include "recipe/sl-recipe.h"

/* What opening a file with some options would give, for showing before the user decides. */

#define SL_PREVIEW_MAX_ROWS 100000
#define SL_PREVIEW_N_ENTRIES 30

/* An interval, instant or sample as it was understood. All of it is printable text. */
typedef struct
{
  char *lane;
  char *name;
  char *start;
  char *amount;
  SlRole role;         /* of the amount: the end, the duration or the value */
  char *written_start; /* the cells of the start and the amount; NULL unless they are of a mapped
                          table */
  char *written_amount;
} SlPreviewEntry;

typedef struct
{
  const SlFormat *detected; /* NULL if the file is not text */
  SlReadOptions options;    /* those that were given, with a proposal for whatever they left open */
  gboolean guesses_unit;
  gboolean guesses_date_order;

  /* Where the user maps the columns. */
  GPtrArray *column_names; /* one without a name shows its number and first cell */
  GPtrArray *column_cells; /* the first few of each */
  guint proposal[SL_N_ROLES];
  gboolean has_dates;

  GError *error; /* there is either this or a trace */
  SlTrace *trace;
  gboolean is_partial; /* the table goes on after SL_PREVIEW_MAX_ROWS */
  GArray *entries;     /* the first few, in file order */
} SlPreview;

/* It blocks. */
SlPreview *sl_preview_new (GFile *file, const char *name, const SlReadOptions *options, SlJob *job);
void sl_preview_free (SlPreview *preview);

/* The first entries of @trace. @mapping is that of its table, or NULL. */
GArray *sl_preview_list_entries (SlTrace *trace, const SlMapping *mapping);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlPreview, sl_preview_free)
