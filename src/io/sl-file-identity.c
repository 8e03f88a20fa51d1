#include "io/sl-file-identity.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

#define END_SIZE ((gsize) 256 << 10)
#define PORTAL_ORIGINAL "user.document-portal.host-path"

char *
sl_path_dup_lasting (const char *path)
{
  char original[PATH_MAX + 1] = { 0 };
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_folder = realpath (folder, NULL);

  if (getxattr (path, PORTAL_ORIGINAL, original, PATH_MAX) > 0 && g_path_is_absolute (original))
    return g_strdup (original);
  return real_folder != NULL ? g_build_filename (real_folder, name, NULL)
                             : g_canonicalize_filename (path, NULL);
}

gboolean
sl_path_is_lasting_file (const char *path)
{
  g_autofree char *lasting = sl_path_dup_lasting (path);

  return !g_str_has_prefix (lasting, "/proc/") && !g_str_equal (lasting, "/dev/stdin") &&
         g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static gboolean
add_block (GChecksum *sum, int fd, off_t offset)
{
  g_autofree guchar *block = g_malloc (END_SIZE);
  gssize length = pread (fd, block, END_SIZE, offset);

  g_checksum_update (sum, block, MAX (length, 0));
  return length >= 0;
}

static char *
dup_fingerprint (const char *path)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  gboolean is_read;
  GStatBuf status;
  int fd;

  if (!sl_path_is_lasting_file (path) || g_stat (path, &status) != 0 ||
      (fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0)) < 0)
    return NULL;
  is_read =
      add_block (sum, fd, 0) && add_block (sum, fd, MAX (status.st_size - (off_t) END_SIZE, 0));
  close (fd);
  return is_read ? g_strdup_printf ("%" G_GINT64_FORMAT "-%.32s", (gint64) status.st_size,
                                    g_checksum_get_string (sum))
                 : NULL;
}

char *
sl_path_dup_fingerprint (const char *path)
{
  g_autofree char *log = g_build_filename (path, SL_BUILD_LOG_NAME, NULL);

  return dup_fingerprint (g_file_test (path, G_FILE_TEST_IS_DIR) ? log : path);
}
