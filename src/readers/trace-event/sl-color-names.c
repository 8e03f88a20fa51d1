#include "readers/trace-event/sl-color-names.h"

#include <string.h>

#define OPAQUE 0xff000000U

guint32
sl_color_from_cname (const char *cname)
{
  static const struct
  {
    const char *name;
    guint32 rgb;
  } colors[] = {
    { "good", 0x007d00 },
    { "bad", 0xb47d00 },
    { "terrible", 0xb40000 },
    { "yellow", 0xffff00 },
    { "olive", 0x646400 },
    { "black", 0x000000 },
    { "grey", 0xdddddd },
    { "white", 0xffffff },
    { "generic_work", 0x7d7d7d },
    { "startup", 0xe6e600 },
    { "rail_response", 0x4387fd },
    { "rail_animation", 0xf44a3f },
    { "rail_idle", 0xee8e00 },
    { "rail_load", 0x0da861 },
    { "thread_state_running", 0x7ec894 },
    { "thread_state_runnable", 0x85a0d2 },
    { "thread_state_sleeping", 0xf0f0f0 },
    { "thread_state_iowait", 0xff8c00 },
    { "thread_state_uninterruptible", 0xb67d8f },
    { "thread_state_unknown", 0xc79b7d },
  };

  if (*cname == '#' && strspn (cname + 1, "0123456789abcdefABCDEF") == 6 && cname[7] == '\0')
    return OPAQUE | (guint32) g_ascii_strtoull (cname + 1, NULL, 16);
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    if (g_str_equal (cname, colors[i].name))
      return OPAQUE | colors[i].rgb;
  return 0;
}
