#include "ui/widgets/banner_overlay.h"

#include "ui/widgets/banner.h"

#include <QLayout>
#include <QVBoxLayout>

#include <algorithm>

namespace swarmseg {

BannerOverlay::BannerOverlay(const std::vector<Banner*>& banners, QWidget* parent)
    : QWidget(parent), banners_(banners)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSizeConstraint(QLayout::SetNoConstraint);
    for (Banner* banner : banners) {
        column->addWidget(banner);
    }
}

void BannerOverlay::floatOver(QWidget* widget)
{
    below_ = widget;
    widget->installEventFilter(this);
    place();
}

bool BannerOverlay::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest) {
        place();
    }
    return QWidget::event(event);
}

bool BannerOverlay::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == below_ && (event->type() == QEvent::Resize || event->type() == QEvent::Show)) {
        place();
    }
    return false;
}

void BannerOverlay::place()
{
    if (below_ == nullptr) {
        return;
    }
    constexpr int margin = 12;
    const QRect room(below_->mapTo(parentWidget(), QPoint()), below_->size());
    const int wanted = std::ranges::max(banners_, {}, &Banner::unwrappedWidth)->unwrappedWidth();
    const int across = std::min(wanted, room.width() - 2 * margin);
    const int down = wanted == 0 ? 0 : layout()->totalHeightForWidth(across);
    setGeometry(room.center().x() - across / 2, room.bottom() - margin - down, across, down);
    raise();
}

} // namespace swarmseg
