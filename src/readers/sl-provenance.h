#pragma once

#include <gio/gio.h>

#include "model/sl-document.h"
#include "readers/sl-read-options.h"

/* Which local file a document came from, and how it was read. It does not change once shared. */
typedef struct
{
  char *path;        /* absolute */
  char *fingerprint; /* NULL if it is unknown */
  SlReadOptions options;

  /* Counters that were merged into the files before them, with what SlReadingsFilter said. */
  gboolean is_merged;
  SlTimeSum offset;
  SlRange window;
  GPtrArray *left_out; /* of metrics: a process, a line break and a name */
} SlProvenance;

SlProvenance *sl_provenance_new (const char *path,
                                 const char *fingerprint,
                                 const SlReadOptions *options);

/* NULL for standard input, a pipe or anything else that cannot be read again. It blocks. */
SlProvenance *sl_provenance_new_for_file (GFile *file, const SlReadOptions *options);

SlProvenance *sl_provenance_ref (SlProvenance *provenance);
void sl_provenance_unref (SlProvenance *provenance);

/* @provenance may be NULL, and so may the result. */
void sl_document_set_provenance (SlDocument *document, SlProvenance *provenance);
SlProvenance *sl_document_get_provenance (const SlDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlProvenance, sl_provenance_unref)
