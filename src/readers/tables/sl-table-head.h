#pragma once

#include "io/sl-input.h"
#include "readers/sl-read-options.h"
#include "readers/tables/sl-number.h"
#include "readers/tables/sl-row.h"

/* The rows in an input's head, split at one separator, for telling where a table starts. */
typedef struct
{
  GPtrArray *rows;
  char separator;
  SlDecimalMark mark;
  const SlReadOptions *options;
} SlTableHead;

/* Whether a table starts at the head's first row, which is its header if it has one. */
typedef gboolean (*SlTableTest) (const SlTableHead *head);
typedef gboolean (*SlRowTest) (const SlRow *row, gconstpointer data);

/* Lets the head of @input hold a few rows, however long they are. */
gboolean sl_table_head_widen (SlInput *input, GError **error);

/* Fails if the head shows a table whose rows are over the limits, and so cannot be found. */
gboolean sl_table_head_check_limits (SlInput *input, const char *separators, GError **error);

/* Tries the @separators in turn, and drops title rows, until @test holds. NULL if it never does.
 * A separator in @options or in a "sep=" line is the only one tried. */
SlTableHead *sl_table_head_find (SlSlice text,
                                 const char *separators,
                                 SlTableTest test,
                                 const SlReadOptions *options);
void sl_table_head_free (SlTableHead *head);

static inline const SlRow *
sl_table_head_get (const SlTableHead *head, guint index)
{
  return head->rows->pdata[index];
}

/* Whether there are rows from @first on, and @test holds for at least half of the first few. */
gboolean sl_table_head_test_most (const SlTableHead *head,
                                  guint first,
                                  SlRowTest test,
                                  gconstpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlTableHead, sl_table_head_free)
