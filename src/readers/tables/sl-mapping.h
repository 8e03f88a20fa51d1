#pragma once

#include "readers/tables/sl-time-columns.h"

/* Which column of a table has which role: by the options, by its names, or by a guess. */
typedef struct
{
  const SlTableHead *head;
  const SlRow *header; /* NULL if the table starts with its data */
  guint columns[SL_N_ROLES];
  const char *missing; /* a column of the options that the table lacks */
  SlTimeColumns times;
} SlMapping;

/* The row of column names, or NULL if the table starts with its data. */
const SlRow *sl_table_head_get_header (const SlTableHead *head);

/* That of the head's options, or else of the names, with guesses for whatever is missing. */
SlMapping sl_mapping_propose (const SlTableHead *head, const SlFormat *format);

/* Whether the names of a table of no known kind give all the roles that it needs. */
gboolean sl_table_head_names_roles (const SlTableHead *head);

/* FALSE after it has failed the conversion with the options that are missing. */
gboolean sl_mapping_settle (SlMapping *mapping, SlConversion *conversion);

static inline gboolean
sl_mapping_has (const SlMapping *mapping, SlRole role)
{
  return mapping->columns[role] != SL_NO_COLUMN;
}

gboolean sl_mapping_uses (const SlMapping *mapping, guint column);
