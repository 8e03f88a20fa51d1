#pragma once

#include "base/sl-job.h"
#include "base/sl-json.h"
#include "base/sl-problems.h"
#include "io/sl-text.h"

/* The text of a file or stream: unpacked, in UTF-8, and without a byte-order mark. It is read once,
 * from start to end, so a pipe serves as well as a file. Errors start with the input's name. */
typedef struct _SlInput SlInput;

#define SL_INPUT_HEAD_SIZE ((gsize) 64 << 10)

/* @file is NULL for standard input, and @encoding for UTF-8. */
SlInput *sl_input_open (GFile *file,
                        const char *name,
                        const char *encoding,
                        SlJob *job,
                        GError **error);

/* The first @length bytes, or as many as there are now, of a file that has or may get more. It is
 * no damage that they end anywhere. */
SlInput *sl_input_open_start (GFile *file,
                              guint64 length,
                              const char *name,
                              const char *encoding,
                              SlJob *job,
                              GError **error);
gboolean sl_input_is_partial (SlInput *input);

/* Leaves out a last line that has no end yet, if the input is partial. Call it before reading. */
gboolean sl_input_keep_to_lines (SlInput *input, GError **error);

/* @size is for progress, and 0 if it is unknown. */
SlInput *sl_input_new (GInputStream *stream,
                       guint64 size,
                       const char *name,
                       const char *encoding,
                       SlJob *job,
                       GError **error);

/* Kept text, byte for byte. */
SlInput *sl_input_new_for_text (SlText *text, const char *name);
void sl_input_free (SlInput *input);

const char *sl_input_get_name (SlInput *input);

/* The first SL_INPUT_HEAD_SIZE bytes or fewer, padded, for telling the format. */
SlSlice sl_input_get_head (SlInput *input);
gboolean sl_input_head_is_all (SlInput *input);

/* The head without a last line that its end cuts, unless that is its only one. */
SlSlice sl_input_get_head_lines (SlInput *input);

/* Makes the head @size bytes long, before anything is read. Earlier slices of it become invalid. */
gboolean sl_input_widen_head (SlInput *input, gsize size, GError **error);

/* A zip or tar is not text, and sl-archive.h reads it. */
gboolean sl_input_is_archive (SlInput *input);

/* How far reading has come: in the text, and in the file before it was unpacked. */
guint64 sl_input_get_length_read (SlInput *input);
guint64 sl_input_get_packed_length (SlInput *input);

/* From now on, what is read is also appended to @text, unless that is NULL. */
void sl_input_keep (SlInput *input, SlText *text);

/* Fills @buffer unless the text ends first, and moves the job's progress on. */
gboolean sl_input_read (SlInput *input,
                        char *buffer,
                        gsize size,
                        gsize *count,
                        SlJob *job,
                        GError **error);

/* Appends the rest to @text, unless that makes it longer than @limit. */
gboolean sl_input_read_all (SlInput *input,
                            GString *text,
                            guint64 limit,
                            SlJob *job,
                            GError **error);

/* Adds the damage to its containers and characters that reading has met. */
void sl_input_report (SlInput *input, SlProblems *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlInput, sl_input_free)
