#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#include "base/sl-i18n.h"
#include "cli/sl-terminal.h"

static const SlCommand *const commands[] = {
  &sl_command_render, &sl_command_stats,   &sl_command_list, &sl_command_convert,
  &sl_command_merge,  &sl_command_analyze, &sl_command_diff, &sl_command_query,
};

static char *
dup_usage (void)
{
  GString *out = g_string_new (_ ("Usage: spanlane-cli COMMAND [OPTION…] FILE…"));

  g_string_append (out, "\n\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (out, "  %-9s %s\n", commands[i]->name, _ (commands[i]->summary));
  g_string_append_printf (out, "\n%s\n",
                          _ ("For a command's options, run: spanlane-cli COMMAND --help"));
  return g_string_free (out, FALSE);
}

static SlExit
print (const char *text)
{
  g_autoptr (GString) out = g_string_new (text);

  return sl_terminal_flush (out);
}

static SlExit
run (char **arguments)
{
  const char *word = arguments[0] != NULL ? arguments[0] : "";
  g_autofree char *usage = NULL;

  for (guint i = 0; arguments[i] != NULL && !g_str_equal (arguments[i], "--"); i++)
    if (g_str_equal (arguments[i], "--version"))
      return print ("spanlane-cli " PACKAGE_VERSION "\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (word, commands[i]->name))
      {
        g_auto (SlInvocation) invocation = { commands[i], .arguments = g_strdupv (arguments) };

        return commands[i]->run (&invocation);
      }

  usage = dup_usage ();
  if (g_str_equal (word, "--help") || g_str_equal (word, "-h") || g_str_equal (word, "help"))
    return print (usage);
  if (*word != '\0')
    sl_terminal_say (_ ("spanlane-cli: there is no command “%s”"), word);
  fputs (usage, stderr);
  return SL_EXIT_USAGE;
}

int
main (int argc, char **argv)
{
  sl_i18n_init ();

  /* A closed pipe or a file size limit becomes a failed write, which cleans up after itself. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  return (int) run (argv + MIN (argc, 1));
}
