#pragma once

#include "readers/sl-loader.h"
#include "readers/sl-read-options.h"
#include "readers/tables/sl-table-head.h"

typedef struct _SlConversion SlConversion;

/* One kind of input. A new one is a file under readers/ and a row below, from which
 * detection, --format and the import dialog all learn of it. */
struct _SlFormat
{
  const char *id;
  const char *title; /* these two are marked with N_() */
  const char *description;
  SlUnit unit; /* of its numbers, unless the user says otherwise */
  gboolean is_binary;
  gboolean is_of_lines; /* as any table is too */
  gboolean is_refused;  /* it is recognised only to say why it cannot be shown */

  /* A table has the second, and any other format the first. */
  gboolean (*matches) (SlSlice head);
  SlTableTest starts_table;
  const char *separators; /* NULL for the usual three */
  gboolean is_headless;   /* a row of column names rules it out, unless the user chose it */

  /* Optional: a sure sign of the table's start, which is sought first. */
  SlTableTest is_header;

  /* Only where the user maps the columns: gives the column that suits each role. */
  void (*propose_columns) (const SlRow *header, guint columns[SL_N_ROLES]);

  /* A format that holds Trace Event JSON has the first, and any other the second. */
  gboolean (*open) (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error);
  void (*convert) (SlConversion *conversion);

  /* Optional, with the second: as in SlReader. The part has the layout that the converter left. */
  void (*visit_arguments) (SlLookup *lookup);
};

extern const SlFormat sl_format_archive; /* only detected; sl-open-archive.h reads its members */

/* Detection takes the first that matches. */
#define SL_FOR_EACH_FORMAT(DO)                                                                     \
  DO (sl_format_gpu_database)                                                                      \
  DO (sl_format_perfetto)                                                                          \
  DO (sl_format_catapult_html)                                                                     \
  DO (sl_format_ninja)                                                                             \
  DO (sl_format_kernel)                                                                            \
  DO (sl_format_snitch_roi)                                                                        \
  DO (sl_format_json)                                                                              \
  DO (sl_format_snapdragon)                                                                        \
  DO (sl_format_snapdragon_trace)                                                                  \
  DO (sl_format_snitch_perf)                                                                       \
  DO (sl_format_snitch_regions)                                                                    \
  DO (sl_format_snitch_layout)                                                                     \
  DO (sl_format_cf4ocl)                                                                            \
  DO (sl_format_table)

#define SL_DECLARE_FORMAT(name) extern const SlFormat name;

SL_FOR_EACH_FORMAT (SL_DECLARE_FORMAT)

/* Those that a user can choose. NULL after the last. */
const SlFormat *sl_format_get (guint index);
const SlFormat *sl_format_find (const char *id);
char *sl_format_list_ids (void);

/* The format in @options, else the one that the content shows, else JSON. NULL, with the reason,
 * if @input is not text or is of a kind that cannot be read. */
const SlFormat *sl_format_choose (SlInput *input, const SlReadOptions *options, GError **error);

/* Where a table of this format starts in the head of @input. NULL if nowhere. */
SlTableHead *sl_format_find_table (const SlFormat *format,
                                   SlInput *input,
                                   const SlReadOptions *options);
