#pragma once

#include "app/tabs/sl-trace-tab.h"
#include "export/sl-picture.h"

/* A picture of a chart or of a comparison, to be made in the background. It owns all that its
 * options point to. */
typedef struct
{
  SlChart *chart;
  const char *color_by; /* as in SlChartSettings */
  SlPictureOptions options;
  GByteArray *bytes;
  SlJob *job; /* only outside a trace's tab */
} SlPictureRequest;

/* Of the time in view, with the default options and title. @comparison may be NULL. */
SlPictureRequest *sl_picture_request_new (SlView *view, const SlFigureComparison *comparison);
SlPictureRequest *sl_picture_request_dup (const SlPictureRequest *request, const char *title);
void sl_picture_request_free (SlPictureRequest *request);

/* It blocks. */
SlFigure *sl_picture_request_make_figure (const SlPictureRequest *request);

/* Each takes @request. The extension of @file, if it is a picture's, overrules the chosen format.
 */
void sl_picture_request_save (SlPictureRequest *request, GtkWidget *tab, GFile *file);
void sl_picture_request_copy (SlPictureRequest *request, GtkWidget *tab);
