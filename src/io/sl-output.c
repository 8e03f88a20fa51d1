#include "io/sl-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "io/sl-file-access.h"

#define MAX_LINKS 40

struct _SlOutput
{
  char *name;
  SlJob *job;
  int fd;
  char *target;    /* NULL if written directly */
  char *temporary; /* NULL while the sibling has no name */
};

static gboolean
fail (const SlOutput *self, GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("%s: could not write it: %s"),
               self->name, g_strerror (code));
  return FALSE;
}

/* The N of /dev/fd/N, however its folder is spelled, or -1. */
static int
parse_descriptor (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *descriptors = realpath ("/dev/fd", NULL);
  guint64 number;

  if (real_folder != NULL && g_strcmp0 (real_folder, descriptors) == 0 &&
      g_ascii_string_to_unsigned (base, 10, 0, G_MAXINT, &number, NULL))
    return (int) number;
  return -1;
}

/* Unlike realpath(), this also works where the last link's target does not exist yet, and it stops
 * at a descriptor. */
static char *
follow_links (const char *path)
{
  g_autofree char *current = g_strdup (path);
  char *link;

  for (guint i = 0; i < MAX_LINKS && parse_descriptor (current) < 0 &&
                    (link = g_file_read_link (current, NULL)) != NULL;
       i++)
    {
      g_autofree char *folder = g_path_get_dirname (current);

      g_free (current);
      current = g_build_filename (g_path_is_absolute (link) ? "" : folder, link, NULL);
      g_free (link);
    }
  return g_steal_pointer (&current);
}

int
sl_output_find_descriptor (const char *path)
{
  g_autofree char *target = follow_links (path);

  return g_str_equal (path, "-") ? STDOUT_FILENO : parse_descriptor (target);
}

static char *
make_sibling_name (const SlOutput *self)
{
  g_autofree char *folder = g_path_get_dirname (self->target);

  return g_strdup_printf ("%s/.spanlane-%08x%08x.tmp", folder, g_random_int (), g_random_int ());
}

static char *
dup_descriptor_path (int fd)
{
  return g_strdup_printf ("/proc/self/fd/%d", fd);
}

/* A file without a name vanishes if the process is killed. Not every file system has them. */
static void
open_sibling (SlOutput *self, mode_t mode)
{
  g_autofree char *folder = g_path_get_dirname (self->target);

  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    self->fd = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (self->fd < 0)
    {
      g_autofree char *name = make_sibling_name (self);

      self->fd = open (name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
      if (self->fd >= 0)
        self->temporary = g_steal_pointer (&name);
    }
}

static void
open_file (SlOutput *self, const char *path)
{
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;

  if (exists ? !S_ISREG (old.st_mode) : errno != ENOENT)
    {
      self->fd = open (path, O_WRONLY | O_CLOEXEC);
      return;
    }
  if (exists && g_access (path, W_OK) != 0)
    return;
  self->target = follow_links (path);
  open_sibling (self, exists ? 0600 : 0666);
  if (exists && self->fd >= 0)
    sl_file_access_copy (path, &old, self->fd);
}

SlOutput *
sl_output_open (const char *path, SlJob *job, GError **error)
{
  g_autoptr (SlOutput) self = g_new0 (SlOutput, 1);
  gboolean is_standard = g_str_equal (path, "-");
  int descriptor = sl_output_find_descriptor (path);

  self->name = is_standard ? g_strdup (_ ("standard output")) : g_filename_display_name (path);
  self->fd = -1;
  g_set_object (&self->job, job);
  if (descriptor >= 0)
    self->fd = fcntl (descriptor, F_DUPFD_CLOEXEC, 0);
  else
    open_file (self, path);
  if (self->fd >= 0)
    return g_steal_pointer (&self);
  fail (self, error);
  return NULL;
}

gboolean
sl_output_write (SlOutput *self, const void *bytes, gsize length, GError **error)
{
  const char *next = bytes;

  while (length > 0)
    {
      gssize count;

      if (!sl_job_check (self->job, error))
        return FALSE;
      count = write (self->fd, next, length);
      if (count < 0 && errno != EINTR)
        return fail (self, error);
      next += MAX (count, 0);
      length -= (gsize) MAX (count, 0);
    }
  return TRUE;
}

static gboolean
name_sibling (SlOutput *self)
{
  g_autofree char *descriptor = dup_descriptor_path (self->fd);
  g_autofree char *name = make_sibling_name (self);

  if (linkat (AT_FDCWD, descriptor, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
    return FALSE;
  self->temporary = g_steal_pointer (&name);
  return TRUE;
}

gboolean
sl_output_commit (SlOutput *self, GError **error)
{
  if (self->target == NULL)
    return TRUE;
  if (fsync (self->fd) != 0)
    return fail (self, error);
  if (!sl_job_check (self->job, error))
    return FALSE;
  if ((self->temporary == NULL && !name_sibling (self)) ||
      g_rename (self->temporary, self->target) != 0)
    return fail (self, error);
  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

void
sl_output_free (SlOutput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_clear_object (&self->job);
  g_free (self->temporary);
  g_free (self->target);
  g_free (self->name);
  g_free (self);
}
