#pragma once

#include "ui/canvas/canvas.h"

#include <QPaintEvent>
#include <QResizeEvent>

class QHBoxLayout;
class QLabel;
class QLayoutItem;

namespace swarmseg {

/// A canvas under a caption.
class Pane : public QWidget {
    Q_OBJECT

public:
    struct Caption {
        QString title;
        QString badge = {}; ///< Such as "best".
        QColor color = {};  ///< Of the algorithm.
        bool winner = false;
        bool selected = false;
        std::optional<double> progress = std::nullopt;

        bool operator==(const Caption&) const = default;
    };

    Pane(Camera& camera, QWidget* parent);

    Canvas& canvas() { return *canvas_; }
    const Caption& caption() const { return caption_; }
    void setCaption(const Caption& caption);
    static int captionHeight(const QFontMetrics& metrics) { return metrics.height() + 12; }

    /// Adds a button to the caption, shown while the mouse is over the pane or the action is checked.
    void addCommand(QAction* action);
    /// Puts a control before the title.
    void addLeading(QWidget* widget);

Q_SIGNALS:
    void captionClicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void showButtons(bool hovered);
    void placeBadge();

    Canvas* canvas_;
    QHBoxLayout* header_;
    QLayoutItem* titleSpace_;
    QLabel* badge_;
    Caption caption_;
};

} // namespace swarmseg
