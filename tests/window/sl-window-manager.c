#include "window/sl-window-manager.h"

#include <X11/Xlib.h>
#include <gdk/gdk.h>

/* It answers in order, and this question has no effect on the screen. */
static void
ask_for_frame_size (Display *display, Window window)
{
  XEvent question = {
    .xclient = { .type = ClientMessage,
                 .window = window,
                 .message_type = XInternAtom (display, "_NET_REQUEST_FRAME_EXTENTS", False),
                 .format = 32 },
  };

  XSendEvent (display, DefaultRootWindow (display), False,
              SubstructureRedirectMask | SubstructureNotifyMask, &question);
}

void
sl_window_manager_sync (void)
{
  static Display *display;
  Window window;
  XEvent answer;

  if (display == NULL)
    display = XOpenDisplay (NULL);
  g_assert_nonnull (display);
  window = XCreateSimpleWindow (display, DefaultRootWindow (display), 0, 0, 1, 1, 0, 0, 0);
  XSelectInput (display, window, PropertyChangeMask);
  gdk_display_sync (gdk_display_get_default ());
  ask_for_frame_size (display, window);
  XWindowEvent (display, window, PropertyChangeMask, &answer);
  XDestroyWindow (display, window);
  XSync (display, True);
  gdk_display_sync (gdk_display_get_default ());
}
