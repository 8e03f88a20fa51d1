#pragma once

#include "formats/sl-loader.h"

/* Opens files, whatever their format. */

/* All zeros lets the content decide. */
typedef struct
{
  char *encoding;
  SlTimeBase time_base;
  guint group; /* for the documents' SlPlacement */
} SlReadOptions;

void sl_read_options_copy (SlReadOptions *copy, const SlReadOptions *options);
void sl_read_options_clear (SlReadOptions *options);

/* Adds the documents that @input holds. */
gboolean sl_open_input (SlLoader *loader,
                        SlInput *input,
                        const SlReadOptions *options,
                        GError **error);

/* The trace in one file, or in standard input if @file is NULL. Messages call it @name. */
SlTrace *sl_open_file (GFile *file,
                       const char *name,
                       const SlReadOptions *options,
                       SlLoadFlags flags,
                       SlJob *job,
                       GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlReadOptions, sl_read_options_clear)
