#include "io/sl-archive.h"

#include <archive_entry.h>
#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-strings.h"
#include "io/sl-member-stream.h"

#define READ_SIZE ((gsize) 64 << 10)
#define TAR_BLOCK_SIZE 512
#define TAR_CHECKSUM_OFFSET 148
#define TAR_CHECKSUM_SIZE 8
#define TAR_MAGIC_OFFSET 257
#define MAX_DEPTH 4
#define MAX_MEMBERS 100000
#define MAX_PATH_CHARACTERS 400

/* Unused bytes take no memory, only time. Past both of these, they are a bomb. */
#define MAX_UNUSED_SIZE ((guint64) 1000 * 1000 * 1000)
#define MAX_UNUSED_RATIO 100

typedef struct
{
  SlInput *outermost;
  const char *encoding;
  SlMemberFunc func;
  gpointer data;
  SlProblems *problems;
  SlJob *job;
  guint depth;
  guint n_members;
  guint64 unused;
  guint64 max_unused;
} Walk;

typedef struct
{
  Walk *walk;
  SlInput *input;
  struct archive *archive;
  char *buffer;
  gboolean is_in_member;
  gsize n_last_zeros;
  GError *error;
} Reader;

static gboolean walk_archive (Walk *walk, SlInput *input, GError **error);

/* The oldest kind of tar has no magic, only its header's checksum. */
static gboolean
starts_tar (const guint8 *block)
{
  char stated[TAR_CHECKSUM_SIZE + 1] = { 0 };
  guint64 sum = 0;

  if (memcmp (block + TAR_MAGIC_OFFSET, "ustar", sizeof "ustar") == 0 ||
      memcmp (block + TAR_MAGIC_OFFSET, "ustar  ", sizeof "ustar  ") == 0)
    return TRUE;
  memcpy (stated, block + TAR_CHECKSUM_OFFSET, TAR_CHECKSUM_SIZE);
  for (gsize i = 0; i < TAR_BLOCK_SIZE; i++)
    sum += i - TAR_CHECKSUM_OFFSET < TAR_CHECKSUM_SIZE ? ' ' : block[i];
  return block[TAR_BLOCK_SIZE - 1] == '\0' && g_ascii_strtoull (stated, NULL, 8) == sum;
}

gboolean
sl_archive_starts (const guint8 *head, gsize length)
{
  return (length >= 4 && (memcmp (head, "PK\3\4", 4) == 0 || memcmp (head, "PK\5\6", 4) == 0)) ||
         (length >= TAR_BLOCK_SIZE && starts_tar (head));
}

static gboolean
refuse (const Walk *walk, const char *format, char *limit, GError **error)
{
  g_set_error (error, SL_ERROR, SL_ERROR_LIMIT, format, sl_input_get_name (walk->outermost), limit);
  g_free (limit);
  return FALSE;
}

static gboolean
count_unused (Walk *walk, guint64 size, GError **error)
{
  walk->unused += size;
  return walk->unused <= walk->max_unused ||
         walk->unused / MAX_UNUSED_RATIO <= sl_input_get_packed_length (walk->outermost) ||
         refuse (walk,
                 _ ("%s: besides traces it unpacks to over %s and a hundred times its size, which "
                    "is the limit. Unpack the traces and open those"),
                 g_format_size (walk->max_unused), error);
}

static la_ssize_t
read_block (struct archive *archive, void *data, const void **block)
{
  Reader *self = data;
  gsize count;
  gsize end;

  if (self->error != NULL ||
      !sl_input_read (self->input, self->buffer, READ_SIZE, &count, self->walk->job,
                      &self->error) ||
      !count_unused (self->walk, self->is_in_member ? 0 : count, &self->error))
    return -1;
  for (end = count; end > 0 && self->buffer[end - 1] == '\0';)
    end--;
  self->n_last_zeros = count - end + (end == 0 ? self->n_last_zeros : 0);
  *block = self->buffer;
  return (la_ssize_t) count;
}

static void
report_damage (Reader *self, const char *file, const char *message)
{
  const char *cause = archive_error_string (self->archive);
  g_autofree char *shown = cause != NULL ? sl_printable (cause, -1) : NULL;

  sl_problems_add_loss (self->walk->problems, file, message, &(SlPlace){ .excerpt = shown }, 1);
}

static char *
dup_path (struct archive_entry *entry)
{
  const char *path = archive_entry_pathname (entry);

  if (path == NULL)
    path = archive_entry_pathname_utf8 (entry);
  if (path == NULL)
    path = "?";
  while (*path == '/' || g_str_has_prefix (path, "./"))
    path++;
  return sl_shorten (path, MAX_PATH_CHARACTERS);
}

static gboolean
is_litter (const char *path)
{
  g_autofree char *base = g_path_get_basename (path);

  return g_str_has_prefix (path, "__MACOSX/") || g_str_has_prefix (base, "._") ||
         g_str_equal (base, ".DS_Store") || g_str_equal (base, "Thumbs.db") ||
         g_str_equal (base, "desktop.ini");
}

static gboolean
visit (Walk *walk, SlInput *member, GError **error)
{
  gboolean is_used = FALSE;

  if (sl_input_is_archive (member))
    return walk_archive (walk, member, error);
  return walk->func (member, &is_used, walk->data, error) &&
         count_unused (walk, is_used ? 0 : sl_input_get_length_read (member), error);
}

/* Returns FALSE if nothing more can be read. */
static gboolean
read_member (Reader *self, const char *name)
{
  Walk *walk = self->walk;
  g_autoptr (SlMemberStream) stream = sl_member_stream_new (self->archive, &self->error);
  g_autoptr (SlInput) member = NULL;
  GError *error = NULL;
  int status;

  self->is_in_member = TRUE;
  member = sl_input_new (G_INPUT_STREAM (stream), 0, name, walk->encoding, walk->job, &error);
  if (member == NULL || !visit (walk, member, &error))
    {
      /* The archive's own failure is the cause of the member's. */
      if (self->error == NULL)
        self->error = g_steal_pointer (&error);
      g_clear_error (&error);
      return FALSE;
    }
  self->is_in_member = FALSE;
  status = sl_member_stream_get_status (stream);
  if (status != ARCHIVE_OK)
    report_damage (self, name, _ ("this file could not be unpacked whole"));
  return status != ARCHIVE_FATAL;
}

static gboolean
read_entry (Reader *self, struct archive_entry *entry)
{
  g_autofree char *path = dup_path (entry);
  g_autofree char *name = g_strconcat (sl_input_get_name (self->input), "/", path, NULL);
  Walk *walk = self->walk;

  if (++walk->n_members > MAX_MEMBERS)
    return refuse (walk, _ ("%s: it is over the limit for an archive, which is %s files"),
                   sl_format_count (MAX_MEMBERS), &self->error);
  if (archive_entry_filetype (entry) == AE_IFDIR || is_litter (path))
    return TRUE;
  if (archive_entry_is_encrypted (entry))
    sl_problems_add_loss (walk->problems, name,
                          _ ("left out, because it is encrypted. Unpack it with its password"),
                          NULL, 1);
  else if (archive_entry_filetype (entry) != AE_IFREG || archive_entry_hardlink (entry) != NULL)
    sl_problems_add (walk->problems, sl_input_get_name (self->input), _ ("left out a link"),
                     &(SlPlace){ .excerpt = path }, 1);
  else
    return read_member (self, name);
  return TRUE;
}

/* libarchive takes a tar that stops between two files for a whole one. */
static gboolean
lacks_end_mark (const Reader *self)
{
  return (archive_format (self->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
         self->n_last_zeros < TAR_BLOCK_SIZE;
}

static void
read_entries (Reader *self)
{
  int status = archive_read_open (self->archive, self, NULL, read_block, NULL);
  gboolean is_damaged = FALSE;
  struct archive_entry *entry;
  const void *block;

  while (status != ARCHIVE_FATAL &&
         (status = archive_read_next_header (self->archive, &entry)) != ARCHIVE_EOF)
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
      is_damaged = TRUE;
    else if (!read_entry (self, entry))
      return;

  /* The checksum of a .tar.gz comes last. */
  while (status == ARCHIVE_EOF && read_block (self->archive, self, &block) > 0)
    continue;
  if (is_damaged || status == ARCHIVE_FATAL || lacks_end_mark (self))
    report_damage (self, sl_input_get_name (self->input),
                   _ ("the archive is cut off or damaged, so files may be missing"));
}

static gboolean
walk_archive (Walk *walk, SlInput *input, GError **error)
{
  g_autofree char *buffer = g_malloc (READ_SIZE);
  Reader self = { walk, input, .buffer = buffer };

  if (walk->depth == MAX_DEPTH)
    return refuse (walk, _ ("%s: it is over the limit of %s archives inside each other"),
                   sl_format_count (MAX_DEPTH), error);
  self.archive = archive_read_new ();
  archive_read_support_format_zip_streamable (self.archive);
  archive_read_support_format_tar (self.archive);
  archive_read_set_format_option (self.archive, "tar", "read_concatenated_archives", "1");
  walk->depth++;
  read_entries (&self);
  walk->depth--;
  archive_read_free (self.archive);
  sl_input_report (input, walk->problems);
  if (self.error != NULL)
    g_propagate_error (error, self.error);
  return self.error == NULL;
}

gboolean
sl_archive_walk (SlInput *archive,
                 const char *encoding,
                 SlMemberFunc func,
                 gpointer data,
                 SlProblems *problems,
                 SlJob *job,
                 GError **error)
{
  Walk walk = { archive,
                encoding,
                func,
                data,
                problems,
                job,
                .max_unused = MIN (MAX_UNUSED_SIZE, sl_memory_get_limit ()) };

  return walk_archive (&walk, archive, error);
}
