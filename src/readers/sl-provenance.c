#include "readers/sl-provenance.h"

#include "io/sl-file-identity.h"

SlProvenance *
sl_provenance_new (const char *path, const char *fingerprint, const SlReadOptions *options)
{
  SlProvenance *self = g_atomic_rc_box_new0 (SlProvenance);

  self->path = g_strdup (path);
  self->fingerprint = g_strdup (fingerprint);
  self->left_out = g_ptr_array_new_with_free_func (g_free);
  sl_read_options_copy (&self->options, options);
  return self;
}

SlProvenance *
sl_provenance_new_for_file (GFile *file, const SlReadOptions *options)
{
  const char *path = file != NULL && g_file_is_native (file) ? g_file_peek_path (file) : NULL;
  g_autofree char *fingerprint = path != NULL ? sl_path_dup_fingerprint (path) : NULL;
  g_autofree char *lasting = fingerprint != NULL ? sl_path_dup_lasting (path) : NULL;

  return lasting != NULL ? sl_provenance_new (lasting, fingerprint, options) : NULL;
}

SlProvenance *
sl_provenance_ref (SlProvenance *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
provenance_clear (gpointer data)
{
  SlProvenance *self = data;

  g_free (self->path);
  g_free (self->fingerprint);
  g_ptr_array_unref (self->left_out);
  sl_read_options_clear (&self->options);
}

void
sl_provenance_unref (SlProvenance *self)
{
  g_atomic_rc_box_release_full (self, provenance_clear);
}

void
sl_document_set_provenance (SlDocument *document, SlProvenance *provenance)
{
  sl_reader_data_clear (&document->provenance);
  if (provenance != NULL)
    document->provenance =
        (SlReaderData){ sl_provenance_ref (provenance), (GDestroyNotify) sl_provenance_unref };
}

SlProvenance *
sl_document_get_provenance (const SlDocument *document)
{
  return document->provenance.data;
}
