#include "io/sl-file-access.h"

#include <linux/limits.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACCESS_LIST "system.posix_acl_access"

static void
copy_attributes (const char *path, const char *prefix, int fd)
{
  g_autofree char *names = g_malloc (XATTR_LIST_MAX);
  g_autofree char *value = g_malloc (XATTR_SIZE_MAX);
  gssize length = listxattr (path, names, XATTR_LIST_MAX);
  gssize size;

  for (const char *name = names; name < names + MAX (length, 0); name += strlen (name) + 1)
    if (g_str_has_prefix (name, prefix) &&
        (size = getxattr (path, name, value, XATTR_SIZE_MAX)) >= 0)
      fsetxattr (fd, name, value, (gsize) size, 0);
}

void
sl_file_access_copy (const char *path, const GStatBuf *old, int fd)
{
  mode_t mode = old->st_mode & 0777;

  copy_attributes (path, "user.", fd);

  /* Only root can give a file away, but any member can keep its group. Another group must not
   * get the old one's rights. */
  if (fchown (fd, old->st_uid, old->st_gid) != 0 && fchown (fd, (uid_t) -1, old->st_gid) != 0)
    mode &= ~(mode_t) S_IRWXG | (mode & S_IRWXO) << 3;

  /* The folder may have handed down a list that the old file did not have. */
  fremovexattr (fd, ACCESS_LIST);
  fchmod (fd, mode);
  copy_attributes (path, "system.", fd);
}
