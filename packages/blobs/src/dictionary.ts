/**
 * Text that much mail has in common. zstd may refer to it as if it stood before each frame, which saves most on small
 * messages, where there is little else to refer to. What is commonest comes last, where references are cheapest.
 *
 * NEVER CHANGE IT: stored blobs cannot be read without exactly these bytes. A test pins their hash.
 */

const MARKUP = `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">
<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head><title></title>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1.0"><style type="text/css"></style></head><body>
<table role="presentation" width="100%" border="0" cellpadding="0" cellspacing="0" bgcolor="#ffffff"><tbody><tr>
<td align="center" valign="top" style="font-family: Arial, Helvetica, sans-serif; font-size: 14px; line-height: 20px;
color: #000000; background-color: text-decoration: none; text-align: left; font-weight: bold; margin: 0; padding: 0;">
<a href="https://www." target="_blank"><img src="https://" alt="" width="1" height="1"></a></span></p></td></tr></tbody></table>
<div dir="ltr"><br></div><div class="gmail_quote"><blockquote type="cite"><p class="MsoNormal">&nbsp;</div></body></html>
`;

const WORDS = `January February March April June July August September October November December Monday Tuesday Wednesday
Thursday Friday Saturday Sunday morning afternoon tomorrow yesterday today meeting schedule available conference office
government president political national international American United States country world public private security
company business customer product service market money payment invoice order account password address number price
technology computer software hardware network Internet server system program application version release update
install package configuration directory database document project development support feature process source code
research report article story news community family friend children people person everyone anyone someone anything
something nothing everything question answer problem solution reason example experience information message subject
important interesting different difficult possible probably actually certainly especially currently recently already
completely exactly usually simply really pretty little enough another several together without within between through
against around before after during because although however instead whether either rather though while until since
always never again still every other better large small great right wrong first second last next least most much many
understand remember believe consider suggest provide require include continue change create receive happen appear
following including according working looking getting trying using running going making doing being having seems to
called found thought needed wanted used to able to need to want to have to supposed to going to be a lot of kind of
as well as, such as, at least, in fact, of course, for example, on the other hand, at the same time, in order to make sure
more than one of the most out of the part of the some of the all of the end of the rest of the about the into the over the
I don't know if you can't I didn't it doesn't isn't wouldn't won't I'm not sure I've been I'll I'd like to I think that
you're they're there's that's what it's not a good idea there is no there are they are we are you are which is this is a
would be could be should be will be might be has been have been had been it was that the and the from the with the
for the on the in the to the of the by the at the is the if you have any questions, please let me know. Thank you for your
This email and any attachments are confidential and intended solely for the recipient. All rights reserved. Copyright
Privacy Policy. You are receiving this because you subscribed. To unsubscribe from this group, send an email to
Click here. For more information, visit http://www. Best regards, Thanks,

-----BEGIN PGP SIGNATURE-----
-----END PGP SIGNATURE-----
---------- Forwarded message ---------
-----Original Message-----
Sent:  wrote:
> >
>
_______________________________________________
 mailing list
https://lists.
`;

const HEADERS = `ARC-Seal: i=1; a=rsa-sha256; cv=none;
ARC-Message-Signature: i=1;
ARC-Authentication-Results: i=1;
Received-SPF: pass (domain of designates as permitted sender) client-ip=
X-Google-DKIM-Signature: X-Gm-Message-State: X-Google-Smtp-Source: X-Received: by @mail.gmail.com>
X-MS-Has-Attach: X-MS-Exchange-Organization- .prod.outlook.com
Thread-Topic: Thread-Index: Accept-Language: en-US
Content-Language: en-US
Feedback-ID: Auto-Submitted: auto-generated
List-Unsubscribe-Post: List-Unsubscribe=One-Click
Content-Type: multipart/mixed; boundary="
Content-Type: multipart/alternative; boundary="----=_Part_
This is a multi-part message in MIME format.
Content-Disposition: attachment; filename="
Content-Transfer-Encoding: base64
Content-Type: text/html; charset="UTF-8"
Content-Transfer-Encoding: quoted-printable
Content-Type: text/plain; charset="iso-8859-1"
Content-Transfer-Encoding: 8bit
Content-Disposition: inline
Content-Type: text/plain; charset=utf-8; format=flowed
User-Agent: Mozilla Thunderbird
Organization: Importance: Normal
X-Priority: 3
X-MSMail-Priority: Normal
X-Mailer: Microsoft Outlook
X-MimeOLE: Produced By Microsoft MimeOLE V
X-Originating-IP: [
X-Spam-Status: No, score=
Mailing-List: list ; contact
Cc: Reply-To: <
Subject: Re: [
In-Reply-To: <
References: <
MIME-Version: 1.0
Content-Type: text/plain; charset=us-ascii
Content-Transfer-Encoding: 7bit
Sender: -bounces@
Errors-To: -admin@
X-BeenThere:
X-Mailman-Version: 2.1
Precedence: bulk
List-Help: <mailto:-request@lists.?subject=help>
List-Post: <mailto:
List-Subscribe: <https://lists./mailman/listinfo/>,
\t<mailto:?subject=subscribe>
List-Id: <
List-Unsubscribe: <http://.com/mailman/listinfo/>,
\t<mailto:?subject=unsubscribe>
List-Archive: <http://.org/pipermail/>
X-Original-To:
DKIM-Signature: v=1; a=rsa-sha256; c=relaxed/relaxed; d=
 h=from:to:cc:subject:date:message-id:reply-to:mime-version:content-type; bh=
From: "
Message-ID: <
Date: Mon, Tue, Wed, Thu, Fri, Sat, Sun, +0000
To: <
`;

const TRACE = `Return-Path: <>
Authentication-Results: localhost;
\tspf=pass smtp.mailfrom=;
\tdkim=pass header.i=@ header.s= header.a=rsa-sha256 header.b=;
\tdmarc=pass (p=reject) header.from=;
\tarc=none
Received: from mx. ([127.0.0.1])
\t(using TLSv1.3 with cipher TLS_AES_256_GCM_SHA384)
\tby localhost (Postern) with ESMTP id 0;
`;

/**
 * Entropy tables (RFC 8878 §5, with the id 0), so that a small frame need not carry its own. They are those of
 * `zstd --train` on 1,000 messages of the SpamAssassin public corpus, and hold none of their text.
 */
const TABLES = `
  N6Qw7AAAAAA7EKgi2RwwMzMzMzMzMzMzsxQEQkRK2hbZYsjuld1lxjiFoAAAAAAAAAAQGga7GhSIBP9LfANnhKpW8yETARgMDo/MhuPhoDoABGCU
  FMyIxrFYHBBFkRjDcRQEUQjDMABiAADIKMQYMgeMAAAAlK2m5KOhSCCPkiyHKeUYQmimACAAAAABAAAABAAAAAgAAAA=`;

const TEXT = [MARKUP, WORDS, HEADERS, TRACE].join('').replaceAll('\n', '\r\n');

export const DICTIONARY = Buffer.concat([Buffer.from(TABLES, 'base64'), Buffer.from(TEXT)]);
