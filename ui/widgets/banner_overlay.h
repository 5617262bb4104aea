#pragma once

#include <QEvent>
#include <QObject>
#include <QPointer>
#include <QWidget>

#include <vector>

namespace swarmseg {

class Banner;

/// Holds the banners. It floats over the bottom of another widget, so nothing moves when one comes or goes.
class BannerOverlay : public QWidget {
    Q_OBJECT

public:
    BannerOverlay(const std::vector<Banner*>& banners, QWidget* parent);

    /// It must lie within the overlay's parent.
    void floatOver(QWidget* widget);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    std::vector<Banner*> banners_;
    QPointer<QWidget> below_;
};

} // namespace swarmseg
