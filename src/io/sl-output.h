#pragma once

#include "base/sl-job.h"

/* A file that is replaced whole or not at all. Bytes go to a temporary sibling, which takes the
 * file's place only on commit. A symbolic link is followed and stays a link. Devices, pipes and
 * open descriptors are written directly. Errors start with the file's name. */
typedef struct _SlOutput SlOutput;

/* A @path of "-" is standard output. Once @job is cancelled, writing fails. */
SlOutput *sl_output_open (const char *path, SlJob *job, GError **error);
gboolean sl_output_write (SlOutput *output, const void *bytes, gsize length, GError **error);
gboolean sl_output_commit (SlOutput *output, GError **error);

/* The descriptor that @path stands for, as "-", /dev/stdout and /dev/fd/3 do, or else -1. */
int sl_output_find_descriptor (const char *path);

/* Without a commit, this leaves no trace. */
void sl_output_free (SlOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlOutput, sl_output_free)
