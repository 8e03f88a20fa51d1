#include "app/desktop/sl-help-window.h"

#define RESOURCES "/org/spanlane/Spanlane/"

#define COMFORTABLE_WIDTH 1020
#define COMFORTABLE_HEIGHT 760
#define ROOM_ABOVE_HEADING 18

struct _SlHelpWindow
{
  AdwWindow parent_instance;

  AdwFlap *flap;
  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  AdwClamp *page;

  /* The label in the page for each row of the contents. */
  GPtrArray *headings;
};

G_DEFINE_FINAL_TYPE (SlHelpWindow, sl_help_window, ADW_TYPE_WINDOW)

/* How far to scroll for the section to start at the top. */
static double
locate_section (SlHelpWindow *self, guint section)
{
  graphene_rect_t bounds;

  if (section == 0 ||
      !gtk_widget_compute_bounds (self->headings->pdata[section], GTK_WIDGET (self->page), &bounds))
    return 0;
  return bounds.origin.y - ROOM_ABOVE_HEADING;
}

/* The line that counts as being read moves down as the page does, so that the last sections, which
 * never reach the top, have their turn. */
static void
mark_section_in_view (SlHelpWindow *self, GtkAdjustment *scroll)
{
  double top = gtk_adjustment_get_value (scroll);
  double height = gtk_adjustment_get_page_size (scroll);
  double left_to_scroll = gtk_adjustment_get_upper (scroll) - height - top;
  double line = top + MIN (top, MAX (height / 4, height - left_to_scroll));
  guint section = 0;

  while (section + 1 < self->headings->len && locate_section (self, section + 1) < line)
    section++;
  gtk_list_box_select_row (self->contents,
                           gtk_list_box_get_row_at_index (self->contents, (int) section));
}

static void
go_to_section (SlHelpWindow *self, GtkListBoxRow *row)
{
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                            locate_section (self, (guint) gtk_list_box_row_get_index (row)));
  gtk_list_box_select_row (self->contents, row);
  if (adw_flap_get_folded (self->flap))
    adw_flap_set_reveal_flap (self->flap, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
}

static void
list_sections (SlHelpWindow *self)
{
  for (GtkWidget *block = gtk_widget_get_first_child (adw_clamp_get_child (self->page));
       block != NULL; block = gtk_widget_get_next_sibling (block))
    if (gtk_widget_has_css_class (block, "title-1") || gtk_widget_has_css_class (block, "title-2"))
      {
        g_ptr_array_add (self->headings, block);
        gtk_list_box_append (self->contents,
                             g_object_new (GTK_TYPE_LABEL, "label",
                                           gtk_label_get_text (GTK_LABEL (block)), "xalign", 0.0,
                                           "ellipsize", PANGO_ELLIPSIZE_END, NULL));
      }
  gtk_list_box_select_row (self->contents, gtk_list_box_get_row_at_index (self->contents, 0));
}

/* A scrolled window takes the arrows only with Ctrl. */
static void
scroll_with_key (GtkScrolledWindow *scroller, guint key, GtkScrollType step)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (key, 0),
                                       gtk_signal_action_new ("scroll-child"), "(ib)", step,
                                       FALSE));
  gtk_widget_add_controller (GTK_WIDGET (scroller), controller);
}

static void
load_style (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (provider, RESOURCES "desktop/sl-help-window.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
sl_help_window_finalize (GObject *object)
{
  g_ptr_array_unref (SL_HELP_WINDOW (object)->headings);
  G_OBJECT_CLASS (sl_help_window_parent_class)->finalize (object);
}

static void
sl_help_window_class_init (SlHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sl_help_window_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCES "desktop/sl-help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, SlHelpWindow, flap);
  gtk_widget_class_bind_template_child (widget_class, SlHelpWindow, contents);
  gtk_widget_class_bind_template_child (widget_class, SlHelpWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, SlHelpWindow, page);
  gtk_widget_class_bind_template_callback (widget_class, go_to_section);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  load_style ();
}

static void
sl_help_window_init (SlHelpWindow *self)
{
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  g_autoptr (GtkBuilder) guide = gtk_builder_new_from_resource (RESOURCES "guide/guide.ui");

  self->headings = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_clamp_set_child (self->page, GTK_WIDGET (gtk_builder_get_object (guide, "guide")));
  list_sections (self);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller), "value-changed",
                           G_CALLBACK (mark_section_in_view), self, G_CONNECT_SWAPPED);
  scroll_with_key (self->scroller, GDK_KEY_Up, GTK_SCROLL_STEP_BACKWARD);
  scroll_with_key (self->scroller, GDK_KEY_Down, GTK_SCROLL_STEP_FORWARD);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->scroller));

  /* In a group of its own, it can be read while a modal dialog is open. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
}

static GtkWindow *
find_help_window (GtkApplication *application)
{
  for (GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    if (SL_IS_HELP_WINDOW (link->data))
      return link->data;
  return NULL;
}

void
sl_help_window_present (GtkWindow *asker)
{
  GtkApplication *application = gtk_window_get_application (asker);
  GtkWindow *window = find_help_window (application);

  /* The asker is known to fit the screen. */
  if (window == NULL)
    window = g_object_new (
        SL_TYPE_HELP_WINDOW, "application", application, "default-width",
        MIN (COMFORTABLE_WIDTH, gtk_widget_get_width (GTK_WIDGET (asker))), "default-height",
        MIN (COMFORTABLE_HEIGHT, gtk_widget_get_height (GTK_WIDGET (asker))), NULL);
  gtk_window_present (window);
}
