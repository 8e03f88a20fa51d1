#include "base/sl-memory.h"

#include <glib/gi18n.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/sl-error.h"

#define MEGABYTE 1000000

static guint64
get_control_group_limit (void)
{
  g_autofree char *text = NULL;
  guint64 limit;

  if (g_file_get_contents ("/sys/fs/cgroup/memory.max", &text, NULL, NULL) &&
      g_ascii_string_to_unsigned (g_strstrip (text), 10, 1, G_MAXUINT64, &limit, NULL))
    return limit;
  return G_MAXUINT64;
}

guint64
sl_memory_get_address_limit (void)
{
  struct rlimit limit;

  return getrlimit (RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : G_MAXUINT64;
}

guint64
sl_memory_get_limit (void)
{
  const char *setting = g_getenv ("SPANLANE_MEMORY_LIMIT");
  guint64 available = (guint64) sysconf (_SC_PHYS_PAGES) * (guint64) sysconf (_SC_PAGESIZE);
  guint64 group_limit;
  guint64 megabytes;

  if (setting != NULL && g_ascii_string_to_unsigned (setting, 10, 1, G_MAXUINT32, &megabytes, NULL))
    return megabytes * MEGABYTE;

  /* Growing arrays reserve up to twice the address space that they fill. */
  available = MIN (available, sl_memory_get_address_limit () / 2);
  group_limit = get_control_group_limit ();
  return MIN (available, group_limit) / 2;
}

gboolean
sl_memory_check (guint64 bytes, guint64 limit, const char *file, GError **error)
{
  g_autofree char *size = NULL;

  if (bytes <= limit)
    return TRUE;
  size = g_format_size (limit);
  g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
               _ ("%s: loading it needs more than %s of memory. To allow more, set "
                  "SPANLANE_MEMORY_LIMIT to a number of megabytes"),
               file, size);
  return FALSE;
}

void
sl_memory_trim (void)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

void
sl_memory_keep_freed (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, 8 << 20);
  mallopt (M_TRIM_THRESHOLD, 32 << 20);
#endif
}
