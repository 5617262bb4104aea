#include "ui/dialogs/preview_area.h"

#include "core/engine/render/grid.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QFontDatabase>
#include <QPainter>
#include <QPixmap>

namespace swarmseg {
namespace {

QPixmap sideBySide(const std::vector<QImage>& pictures, QSize room, const QPalette& palette)
{
    constexpr int between = 8;
    const int count = static_cast<int>(pictures.size());
    const QSize first = pictures.front().size();
    const int columns =
        bestColumns(count, 1.0 * first.width() / first.height(), room.width(), room.height(), 0);
    const int rows = (count + columns - 1) / columns;
    const QSize each = first
                           .scaled(QSize(room.width() / columns - between, room.height() / rows - between),
                                   Qt::KeepAspectRatio)
                           .expandedTo({1, 1});
    QPixmap sheet(columns * (each.width() + between) - between, rows * (each.height() + between) - between);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int index = 0; index < count; ++index) {
        const QRect place(
            {index % columns * (each.width() + between), index / columns * (each.height() + between)}, each);
        painter.fillRect(place, checkerboard(palette));
        painter.drawImage(place, pictures[index]);
    }
    painter.end();
    return sheet;
}

} // namespace

PreviewArea::PreviewArea(QWidget* parent)
    : QStackedWidget(parent), pictures_(hintLabel()), table_(new QPlainTextEdit)
{
    pictures_->setObjectName("preview-picture");
    pictures_->setAlignment(Qt::AlignCenter);
    pictures_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    table_->setObjectName("preview-table");
    table_->setAccessibleName(tr("The start of the file"));
    table_->setReadOnly(true);
    table_->setLineWrapMode(QPlainTextEdit::NoWrap);
    table_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    addWidget(pictures_);
    addWidget(table_);
}

void PreviewArea::display(const ExportPreview& preview)
{
    if (preview.pictures.empty()) {
        table_->setPlainText(toQString(preview.table));
        setCurrentWidget(table_);
        return;
    }
    QPixmap sheet = sideBySide(preview.pictures, size() * devicePixelRatioF(), palette());
    sheet.setDevicePixelRatio(devicePixelRatioF());
    pictures_->setPixmap(sheet);
    setCurrentWidget(pictures_);
}

void PreviewArea::displayMessage(const QString& text)
{
    pictures_->clear();
    pictures_->setText(text);
    setCurrentWidget(pictures_);
}

} // namespace swarmseg
