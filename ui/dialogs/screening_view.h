#pragma once

#include "core/workflows/watching/screening_painter.h"

#include <QWidget>

namespace swarmseg {

/// Shows a screening at one evaluation, or a message while there is none.
class ScreeningView : public QWidget {
    Q_OBJECT

public:
    explicit ScreeningView(QWidget* parent = nullptr);

    void display(std::shared_ptr<const Screening> screening);
    void displayMessage(const QString& text);
    /// Null while it shows a message.
    const Screening* screening() const { return screening_.get(); }

    double position() const { return position_; }
    void setPosition(double evaluations);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    std::shared_ptr<const Screening> screening_;
    std::optional<ScreeningPainter> painter_; ///< For the size and the colours that it has now.
    QString message_;
    double position_ = 0;
};

} // namespace swarmseg
