from ssl import SSLCertVerificationError, SSLError

from django.core.mail.backends.smtp import EmailBackend


class SmtpsBackend(EmailBackend):
    """`smtps://` is TLS from the first byte.

    It used to mean STARTTLS, so a server that offers only that still gets the mail. Either way
    the certificate is checked, and nothing is sent in the clear.
    """

    def open(self) -> bool | None:
        try:
            return super().open()
        except SSLCertVerificationError:
            raise
        except OSError as error:
            # With no port given, the two kinds are looked for on different ones.
            if (
                self.connection
                or not self.use_ssl
                or (self.port and not isinstance(error, SSLError))
            ):
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()
