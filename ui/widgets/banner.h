#pragma once

#include <QFrame>

class QLabel;

namespace swarmseg {

/// A message across the top of the window, which stays until it is dismissed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void showFailure(const QString& text);
    /// An empty notice takes back the last one, but not a failure.
    void showNotice(const QString& text);
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void display(const QString& text, bool isFailure);

    QLabel* label_;
    bool isFailure_ = false;
};

} // namespace swarmseg
