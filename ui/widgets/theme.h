#pragma once

#include <QBrush>
#include <QFont>
#include <QIcon>
#include <QPalette>

class QLabel;

namespace swarmseg {

enum class Theme { System, Light, Dark };

/// Once, before the first window.
void applyStyle();
void applyTheme(Theme theme);

QIcon applicationIcon();

/// One of resources/icons, drawn in the text colour of whichever theme is on.
QIcon themedIcon(const QString& name);

/// A square of one colour.
QIcon swatch(const QColor& color);

/// What lies behind the pictures.
QColor backdropColor(const QPalette& palette);
/// What shows through where a picture is transparent.
QBrush checkerboard(const QPalette& palette);

/// A label that never reads its text as markup.
QLabel* plainLabel(const QString& text = {});

/// A plain label in a quieter colour, which wraps.
QLabel* hintLabel(const QString& text = {});

QFont headingFont(double size = 1);
QLabel* headingLabel(const QString& text, double size = 1);

/// Tooltips are markup; this one shows `text` as it is, and wraps it.
QString plainToolTip(const QString& text);

} // namespace swarmseg
