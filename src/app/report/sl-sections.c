#include "app/report/sl-sections.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"

struct _SlSections
{
  GtkBox parent_instance;

  GtkWidget *sidebar;
  GtkStack *stack;
  char *wanted;
};

G_DEFINE_FINAL_TYPE (SlSections, sl_sections, GTK_TYPE_BOX)

static void
sl_sections_finalize (GObject *object)
{
  g_free (SL_SECTIONS (object)->wanted);
  G_OBJECT_CLASS (sl_sections_parent_class)->finalize (object);
}

static void
sl_sections_class_init (SlSectionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_sections_finalize;
}

static void
make_parts (SlSections *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "hexpand", TRUE, "vexpand", TRUE, "hhomogeneous",
                              FALSE, "vhomogeneous", FALSE, NULL);
  self->sidebar =
      g_object_new (GTK_TYPE_STACK_SIDEBAR, "stack", self->stack, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->sidebar, "sections");
  sl_widget_set_name (self->sidebar, _ ("Sections"));
  gtk_box_append (GTK_BOX (self), self->sidebar);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->stack));
}

static void
sl_sections_init (SlSections *self)
{
  make_parts (self);
}

SlSections *
sl_sections_new (void)
{
  return g_object_new (SL_TYPE_SECTIONS, NULL);
}

void
sl_sections_put (SlSections *self, const char *name, const char *title, GtkWidget *content)
{
  GtkWidget *bin = gtk_stack_get_child_by_name (self->stack, name);

  if (bin == NULL)
    {
      gtk_widget_set_visible (self->sidebar, gtk_stack_get_visible_child (self->stack) != NULL);
      bin = adw_bin_new ();
      gtk_stack_add_titled (self->stack, bin, name, title);
      if (g_strcmp0 (name, self->wanted) == 0)
        gtk_stack_set_visible_child (self->stack, bin);
    }
  adw_bin_set_child (ADW_BIN (bin), content);
}

GtkWidget *
sl_sections_get (SlSections *self, const char *name)
{
  GtkWidget *bin = gtk_stack_get_child_by_name (self->stack, name);

  return bin != NULL ? adw_bin_get_child (ADW_BIN (bin)) : NULL;
}

const char *
sl_sections_get_chosen (SlSections *self)
{
  return gtk_stack_get_visible_child_name (self->stack);
}

void
sl_sections_choose (SlSections *self, const char *name)
{
  if (gtk_stack_get_child_by_name (self->stack, name) != NULL)
    gtk_stack_set_visible_child_name (self->stack, name);
}

void
sl_sections_keep (SlSections *self, const char *const *names)
{
  for (GtkWidget *bin = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); bin != NULL;
       bin = gtk_widget_get_next_sibling (bin))
    {
      GtkStackPage *page = gtk_stack_get_page (self->stack, bin);

      gtk_stack_page_set_visible (page, g_strv_contains (names, gtk_stack_page_get_name (page)));
    }
}

/* GTK 4.8's sidebar touches a page after it is freed, so the whole stack is replaced. */
void
sl_sections_clear (SlSections *self)
{
  if (gtk_stack_get_visible_child (self->stack) == NULL)
    return;
  g_free (self->wanted);
  self->wanted = g_strdup (gtk_stack_get_visible_child_name (self->stack));
  gtk_box_remove (GTK_BOX (self), self->sidebar);
  gtk_box_remove (GTK_BOX (self), GTK_WIDGET (self->stack));
  make_parts (self);
}
