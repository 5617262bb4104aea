#include "ui/widgets/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QImage>
#include <QLabel>
#include <QPainter>
#include <QPen>
#include <QPixmap>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QResource>
#include <QStyleOption>
#include <QSvgRenderer>

namespace swarmseg {
namespace {

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QColor color = QApplication::palette().color(group, QPalette::ButtonText);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", color.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray svg_;
};

/// Fusion follows a palette, but its empty check boxes vanish on a dark one.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox && option->palette.window().color().lightness() < 128) {
            painter->save();
            painter->setPen(option->palette.placeholderText().color());
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
    }
};

QIcon iconFrom(const QString& resource)
{
    return QIcon(new ThemedIconEngine(QResource(resource).uncompressedData()));
}

QPalette paletteOf(QColor window, QColor base, QColor button, QColor text, QColor quiet, QColor accent)
{
    QPalette palette(text, button, button.lighter(130), window.darker(140), window.darker(118), text,
                     Qt::white, base, window);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::PlaceholderText, quiet);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, accent.lighter(window.lightness() < 128 ? 150 : 100));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::ToolTipText, text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role,
                         window.lightness() < 128 ? quiet.darker(150) : quiet.lighter(160));
    }
    return palette;
}

} // namespace

void applyStyle()
{
    QApplication::setStyle(new Style);
}

void applyTheme(Theme theme)
{
    if (theme == Theme::Light) {
        QApplication::setPalette(paletteOf(0xF3F4F6, 0xFFFFFF, 0xF8F9FA, 0x1D2126, 0x646B75, 0x1F6FD0));
    } else if (theme == Theme::Dark) {
        QApplication::setPalette(paletteOf(0x2A2D32, 0x1F2125, 0x373B42, 0xE6E8EB, 0xA0A6AF, 0x2F74CC));
    } else {
        QApplication::setPalette(QPalette()); // Nothing set, so everything comes from the desktop.
    }
}

QIcon applicationIcon()
{
    QIcon icon; // Of pixmaps, since a window manager asks which sizes there are.
    for (const int size : {32, 64, 256}) {
        icon.addPixmap(iconFrom(":/org.swarmseg.SwarmSeg.svg").pixmap(size));
    }
    return icon;
}

QIcon themedIcon(const QString& name)
{
    return iconFrom(":/icons/" + name + ".svg");
}

QIcon swatch(const QColor& color)
{
    // A table asks for each of its swatches several times in every paint.
    const QString key = "swatch" + color.name(QColor::HexArgb);
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(48, 48);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(128, 128, 128, 140), 3));
        painter.setBrush(color);
        painter.drawRoundedRect(3, 3, 42, 42, 9, 9);
        painter.end();
        QPixmapCache::insert(key, pixmap);
    }
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected); // Or a selected row would tint it.
    return icon;
}

QColor backdropColor(const QPalette& palette)
{
    const QColor window = palette.window().color();
    return window.darker(window.lightness() < palette.windowText().color().lightness() ? 170 : 110);
}

QBrush checkerboard(const QPalette& palette)
{
    QImage tile(16, 16, QImage::Format_RGB32);
    const bool dark = palette.window().color().lightness() < 128;
    tile.fill(dark ? 0x404040 : 0xFFFFFF);
    QPainter painter(&tile);
    for (const int corner : {0, 8}) {
        painter.fillRect(corner, corner, 8, 8, QColor(dark ? 0x505050 : 0xDDDDDD));
    }
    painter.end();
    return {tile};
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setWordWrap(true);
    return label;
}

QFont headingFont(double size)
{
    QFont font = QApplication::font();
    font.setBold(true);
    font.setPointSizeF(size * font.pointSizeF());
    return font;
}

QLabel* headingLabel(const QString& text, double size)
{
    QLabel* label = plainLabel(text);
    label->setFont(headingFont(size));
    return label;
}

QString plainToolTip(const QString& text)
{
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

} // namespace swarmseg
